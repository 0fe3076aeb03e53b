#pragma once

#include <deque>

#include "render/picture_file.hpp"
#include "render/search/search.hpp"

namespace shadertool::render {

/// The passes of one request. It draws those before the last for their outputs, and keeps the last ready to be drawn.
class Chain {
 public:
  /// `request` and `driver` must outlive it. `kept` are the guesses of the reference. Throws `Failure`.
  Chain(const DrawRequest& request, driver::Driver& driver, GuessesByPass kept, std::function<void()> on_search);

  [[nodiscard]] bool can_be_drawn() const { return links_.back().subject.can_be_drawn(); }
  /// Moves every pass to that moment. The first call chooses what is open.
  void advance(Candidates::Moment moment);

  /// Gives up the last pass's choice for the one that led before it. False if that showed next to nothing.
  bool step_back();

  /// These are for the last pass, once `advance` has been called.
  [[nodiscard]] const Subject& subject() const { return links_.back().subject; }
  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const Appraisal& appraisal() const { return links_.back().leaders.back().appraisal; }
  [[nodiscard]] const GuessesByPass& guesses() const { return guesses_; }
  /// Without `alpha`, nothing is blended, and the ground is the background.
  Frame paint(const Output& output, AlphaUse alpha = AlphaUse::ignore);
  [[nodiscard]] glm::vec4 background() const;

 private:
  struct Link {
    Link(const Pass& pass, driver::Driver& driver, size_t most_pixels) : subject(pass, driver, most_pixels) {}

    Subject subject;
    std::optional<Candidates> candidates;
    /// The last is the choice.
    std::vector<Found> leaders;
  };

  void choose(size_t index);
  void note_guesses(size_t index);
  [[nodiscard]] std::string key_of(size_t index) const {
    return index + 1 == links_.size() ? "" : request_.passes[index].name;
  }
  [[nodiscard]] const Guesses* kept_for(size_t index) const;
  void hand_on(size_t index);

  const DrawRequest& request_;
  GuessesByPass kept_;
  std::function<void()> on_search_;
  std::deque<Link> links_;
  GuessesByPass guesses_;
  Setup setup_;
  /// It goes before the subjects do, while its context is current.
  std::optional<Painter> painter_;
};

}  // namespace shadertool::render
