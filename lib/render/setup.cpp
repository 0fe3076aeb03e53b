#include "render/setup.hpp"

#include "base/text.hpp"
#include "render/inputs/still_life.hpp"

namespace shadertool::render {

Scenes::Scenes(const Viewing& viewing, const std::vector<std::string>& pictures, const Subject& subject)
    : of_mesh_(make_scene(viewing)) {
  const bool reads_buffers = std::ranges::any_of(pictures, is_scene_buffer) ||
                             std::ranges::any_of(subject.pass().images, is_scene_buffer, &GivenImage::picture);
  if (reads_buffers && viewing.flat) of_buffers_ = still_life_scene(viewing);
}

PicturePtr picture_of(const Subject& subject, const Setup& setup, size_t sampler) {
  const auto given = subject.samplers()[sampler].given;
  return given ? subject.image(*given) : generated_picture(setup.pictures[sampler]);
}

std::vector<size_t> filter_inputs(const Subject& subject, const Setup& setup) {
  constexpr size_t most_inputs = 3;
  std::vector<size_t> inputs;
  for (size_t index = 0; index < subject.samplers().size() && setup.viewing.flat && inputs.size() < most_inputs;
       ++index) {
    const Sampler& sampler = subject.samplers()[index];
    const Slot& slot = subject.slots()[sampler.slot];
    const bool is_plane = lists_word("sampler2D sampler2DRect samplerExternalOES image2D", slot.type_name);
    if (is_plane && !slot.shapes_mesh && sampler.leader == index) inputs.push_back(index);
  }
  return inputs;
}

bool shades_per_pixel(const Subject& subject, const Setup& setup) {
  for (size_t index = 0; index < subject.samplers().size() && setup.viewing.flat; ++index) {
    if (stands_for_screen(picture_of(subject, setup, index)->sampling)) return true;
  }
  return false;
}

}  // namespace shadertool::render
