#include "render/stated_values.hpp"

#include "model/auto_type.hpp"

namespace shadertool::render {
namespace {

bool gives_numbers(const ValueSource* value) {
  return value != nullptr && (!value->constants.empty() || !value->auto_type.empty());
}

/// `path` as the slot's own would be spelt: a block's name or instance does not count.
UniformPath without_block(const UniformPath& path, const Variable& variable) {
  const bool names_block = variable.is_block && !path.empty() &&
                           (path.front().member == variable.name || path.front().member == variable.instance);
  return names_block ? without_root(path) : path;
}

Values worked_out(StatedValues::Covering covering, size_t width, const Scene& scene,
                  const StatedValues::TextureSize& size_of) {
  const ValueSource& value = *covering.value;
  Values values;
  const AutoType* automatic = find_auto_type(value.auto_type);
  if (automatic == nullptr || automatic->name == "texture") {
    for (size_t i = 0; i < width && !value.constants.empty(); ++i)
      values.push_back(value.constants[(covering.position * width + i) % value.constants.size()]);
  } else if (value.time_scale.empty()) {
    const bool runs_over_elements = automatic->parameter == AutoParameter::size || automatic->elements > 1;
    values = auto_value(value.auto_type, runs_over_elements ? covering.position : value.index, scene,
                        automatic->parameter == AutoParameter::texture ? size_of(value.texture) : glm::vec3(1));
  } else {
    for (const double factor : value.time_scale) {
      Scene scaled = scene;
      scaled.time *= static_cast<float>(factor);
      values.push_back(auto_value(value.auto_type, 0, scaled).front());
    }
  }
  // An engine may declare a wider or narrower type than the auto type has.
  values.resize(width, 1);
  return values;
}

}  // namespace

StatedValues::StatedValues(const Pass& pass, const std::vector<Slot>& slots) : slots_(slots), is_named_(slots.size()) {
  for (const Slot& slot : slots) coverings_.emplace_back(slot.elements());
  for (const NamedValue& named : pass.values) {
    const UniformPath whole = parse_path(named.name);
    for (size_t index = 0; index < slots.size(); ++index) {
      const Slot& slot = slots[index];
      const UniformPath path = without_block(whole, *slot.variable);
      if (path.size() < slot.path.size() || !overlap(path, slot.path)) continue;
      const size_t first = path.size() > slot.path.size() ? path.back().index.value_or(0) : 0;
      for (size_t at = first; at < slot.elements() && at - first < named.elements.value_or(SIZE_MAX); ++at) {
        coverings_[index][at] = {&named.value, at - first};
        if (!named.is_override) is_named_[index] = true;
      }
    }
  }
}

bool StatedValues::is_open(size_t slot, size_t element) const {
  const ValueSource* value = covering(slot, element).value;
  // What the manifest leaves out of an array stays zero in the game as well.
  return !gives_numbers(value) && slots_[slot].initializer.empty() && (value != nullptr || !is_named_[slot]);
}

Values StatedValues::numbers(size_t slot, const Values& guessed, const Scene& scene, const TextureSize& size_of) const {
  const size_t width = slots_[slot].type.components();
  Values values = slots_[slot].initializer;
  values.resize(slots_[slot].elements() * width);
  for (size_t element = 0; element < slots_[slot].elements(); ++element) {
    double* own = &values[element * width];
    if (gives_numbers(covering(slot, element).value))
      std::ranges::copy(worked_out(covering(slot, element), width, scene, size_of), own);
    if (is_open(slot, element)) std::copy_n(&guessed.at(element * width), width, own);
  }
  return values;
}

}  // namespace shadertool::render
