#pragma once

#include <deque>

#include "render/search/value_guess.hpp"
#include "render/setup.hpp"

namespace shadertool::render {

/// One candidate for each thing that a preview leaves open.
struct Choice {
  /// Stated or chosen.
  std::string mesh;
  double scale = 1;
  double zoom = 1;
  double time = 1;
  /// For each knob, which of its candidates.
  std::vector<size_t> turns;

  friend bool operator==(const Choice&, const Choice&) = default;
};

/// Open values that are varied together, or a sampler's picture.
struct Knob {
  size_t positions = 1;
  /// The other candidates for a photograph are tried only where it shows nothing.
  bool is_photo = false;
  /// The strength of all lights.
  bool is_exposure = false;
};

/// All that could be tried on one subject. A choice means the same at every size of picture.
class Candidates {
 public:
  /// `subject` must outlive it. What `kept` has a value for is no longer open.
  Candidates(const Subject& subject, Guesses kept);

  [[nodiscard]] const std::vector<Knob>& knobs() const { return knobs_; }
  /// Whether any uniform or sampler is open.
  [[nodiscard]] bool has_open_inputs() const { return !parts_.empty() || has_open_sampler_; }
  [[nodiscard]] bool has_open(Guess::Kind kind) const { return std::ranges::count(parts_, kind, &Part::kind) > 0; }
  [[nodiscard]] bool has_open_opacity() const;
  /// Whether it does little but rework a picture.
  [[nodiscard]] bool is_filter() const { return is_filter_; }
  /// Whether it is for text or particles, on triangles without lighting.
  [[nodiscard]] bool is_sprite() const { return is_sprite_; }
  /// Whether it looks like a filter, but may as well just put textures on an object or a sprite.
  [[nodiscard]] bool reads_each_texture_once() const;

  /// A moment of the turntable, from 0 to 1.
  struct Moment {
    double turn = 0;
    /// In place of a transition's own.
    std::optional<double> progress;
  };

  [[nodiscard]] Setup setup(const Choice& choice, Extent size, Moment moment);
  /// In the words of `<preview>`, without the alpha.
  [[nodiscard]] Guesses describe(const Choice& choice, Extent size);

 private:
  /// Some components of a slot, in each of its elements. The guesses for a long array repeat.
  struct Part {
    size_t slot = 0;
    Components components;
    std::vector<Unknown> elements;
    size_t knob = 0;
    Guess::Kind kind{};
  };

  /// The guesses for one way of viewing.
  struct Guessed {
    Viewing viewing;
    std::vector<std::vector<std::string>> pictures;
    /// For each part and element.
    std::vector<std::vector<Guess>> values;
  };

  [[nodiscard]] bool judge_filter() const;
  void add_parts(size_t index);
  void add_knobs();
  [[nodiscard]] Viewing viewing_of(const Choice& choice, Extent size, double turn);
  const Guessed& guessed_for(const Viewing& viewing);
  void put_kept_values(Setup& setup) const;

  const Subject& subject_;
  Guesses kept_;
  CodeUses uses_;
  bool has_open_sampler_;
  bool is_filter_;
  bool is_sprite_ = false;
  std::vector<Part> parts_;
  std::vector<Knob> knobs_;
  /// For each sampler.
  std::vector<size_t> picture_knobs_;
  std::map<std::string, float> radii_;
  std::deque<Guessed> recent_;
};

}  // namespace shadertool::render
