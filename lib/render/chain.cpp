#include "render/chain.hpp"

#include <set>

#include "base/format.hpp"
#include "render/budget.hpp"
#include "render/failure.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

glm::vec4 background_of(const Pass& pass) {
  const std::vector<double>& color = pass.background;
  return color.size() == 3 ? glm::vec4(color[0], color[1], color[2], 1) : glm::vec4(0.11F, 0.12F, 0.14F, 1);
}

void check_room(const DrawRequest& request) {
  std::set<std::pair<size_t, size_t>> outputs;
  for (const Pass& pass : request.passes) {
    for (const GivenImage& image : pass.images) {
      if (image.pass) outputs.emplace(*image.pass, image.output);
    }
  }
  if (const size_t most = most_kept_outputs(request.size, request.frames); outputs.size() > most)
    throw Failure(fmt::format("it needs {} outputs of other shaders, but at this --size there is room for {}",
                              outputs.size(), most));
}

/// A failure in an earlier pass says which.
template <class Work>
void in_pass(const DrawRequest& request, size_t index, const Work& work) {
  try {
    work();
  } catch (const Failure& failure) {
    if (index + 1 == request.passes.size()) throw;
    throw Failure(fmt::format("its input '{}' could not be drawn: {}", request.passes[index].name, failure.what()));
  }
}

}  // namespace

Chain::Chain(const DrawRequest& request, driver::Driver& driver, GuessesByPass kept, std::function<void()> on_search)
    : request_(request), kept_(std::move(kept)), on_search_(std::move(on_search)) {
  check_room(request);
  const size_t most_pixels = most_image_pixels(request.size, request.frames) / request.passes.size();
  for (size_t index = 0; index < request.passes.size(); ++index) {
    in_pass(request, index, [&] {
      const bool can_be_drawn = links_.emplace_back(request.passes[index], driver, most_pixels).subject.can_be_drawn();
      if (!can_be_drawn && index + 1 < request.passes.size())
        throw Failure("the driver lacks its version or an extension");
    });
  }
}

void Chain::advance(Candidates::Moment moment) {
  for (size_t index = 0; index < links_.size(); ++index) {
    in_pass(request_, index, [&] {
      Link& link = links_[index];
      if (!painter_ || links_.size() > 1) painter_.emplace(link.subject);
      if (!link.candidates) choose(index);
      setup_ = link.candidates->setup(link.leaders.back().choice, request_.size, moment);
      hand_on(index);
    });
  }
}

const Guesses* Chain::kept_for(size_t index) const {
  const auto found = kept_.find(key_of(index));
  return found != kept_.end() ? &found->second : nullptr;
}

void Chain::choose(size_t index) {
  Link& link = links_[index];
  const Guesses* kept = kept_for(index);
  link.candidates.emplace(link.subject, kept != nullptr ? *kept : Guesses{});
  // A reference without a record was drawn on the mesh that the interface alone suggests.
  const bool is_unrecorded =
      kept_.empty() && !request_.references.empty() && !request_.references.front().bytes.empty();
  const Guesses unrecorded{.mesh = std::string(choose_mesh(link.subject.pass()))};
  if (is_unrecorded && links_.size() == 1 && !link.candidates->has_open_inputs()) kept = &unrecorded;
  link.leaders =
      search(link.subject, *link.candidates, *painter_, {request_.size, kept, request_.searches, on_search_});
  note_guesses(index);
}

void Chain::note_guesses(size_t index) {
  Link& link = links_[index];
  const auto& [choice, appraisal] = link.leaders.back();
  const Guesses* kept = kept_for(index);
  Guesses& guesses = guesses_[key_of(index)] = link.candidates->describe(choice, request_.size);
  if (link.subject.pass().alpha) return;
  if (kept != nullptr) guesses.alpha = kept->alpha;
  if (!guesses.alpha && !guesses.are_none()) guesses.alpha = appraisal.alpha;
}

bool Chain::step_back() {
  constexpr float least_score = 0.1F;
  Link& link = links_.back();
  if (link.leaders.size() < 2 || link.leaders[link.leaders.size() - 2].appraisal.score < least_score) return false;
  link.leaders.pop_back();
  note_guesses(links_.size() - 1);
  setup_ = link.candidates->setup(link.leaders.back().choice, request_.size, {});
  return true;
}

void Chain::hand_on(size_t index) {
  const Subject& source = links_[index].subject;
  std::map<size_t, PicturePtr> drawn;
  for (size_t later = index + 1; later < links_.size(); ++later) {
    const std::vector<GivenImage>& images = request_.passes[later].images;
    for (size_t image = 0; image < images.size(); ++image) {
      if (images[image].pass != index) continue;
      const size_t number = images[image].output;
      const Output output = number < source.outputs().size() ? source.outputs()[number] : depth_output();
      if (!drawn[number])
        drawn[number] = exact_picture(painter_->paint(setup_, output, background_of(source.pass())).pixels);
      links_[later].subject.set_image(image, drawn[number]);
    }
  }
}

glm::vec4 Chain::background() const { return background_of(subject().pass()); }

Frame Chain::paint(const Output& output, AlphaUse alpha) {
  return painter_->paint(setup_, output, alpha == AlphaUse::ignore ? background() : glm::vec4(0), alpha);
}

}  // namespace shadertool::render
