#include "render/uniform_values.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/auto_type.hpp"
#include "render/staging.hpp"

namespace shadertool::render {
namespace {

std::string element_name(const Leaf& leaf, size_t element) {
  return leaf.array_size ? fmt::format("{}[{}]", spelling(leaf.path), element) : spelling(leaf.path);
}

}  // namespace

UniformValues::UniformValues(const DrawRequest& request, Textures& textures)
    : textures_(textures), context_{count_vertex_matrices(request.interface) == 1, reads_textures(request.interface)} {
  for (const NamedValue& value : request.values) sources_.emplace_back(parse_path(value.name), &value);
}

UniformValues::Covering UniformValues::feed_for(const Leaf& leaf, size_t element) const {
  for (auto entry = sources_.rbegin(); entry != sources_.rend(); ++entry) {
    const auto& [path, value] = *entry;
    if (path.size() < leaf.path.size() || !overlap(path, leaf.path)) continue;
    const size_t first = path.size() > leaf.path.size() ? path.back().index.value_or(0) : 0;
    if (element >= first && element - first < value->elements.value_or(SIZE_MAX)) return {value, element - first};
  }
  return {};
}

Values UniformValues::fed_value(Covering covering, BasicType type, const Scene& scene) const {
  const ValueSource& value = covering.value->value;
  const size_t width = type.components();
  Values values;
  const AutoType* automatic = find_auto_type(value.auto_type);
  if (automatic == nullptr || automatic->name == "texture") {
    for (size_t i = 0; i < width && !value.constants.empty(); ++i)
      values.push_back(value.constants[(covering.position * width + i) % value.constants.size()]);
  } else if (value.time_scale.empty()) {
    const bool runs_over_elements = automatic->parameter == AutoParameter::size || automatic->elements > 1;
    values = auto_value(value.auto_type, runs_over_elements ? covering.position : value.index, scene,
                        textures_.size_of(value.texture));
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

Values UniformValues::numbers(const Leaf& leaf, const std::vector<double>& initializer, const Scene& scene) const {
  const BasicType type = parse_basic_type(leaf.type->name).value_or(BasicType{});
  const size_t count = leaf.array_size.value_or(1);
  bool any_fed = false;
  for (size_t element = 0; element < count; ++element) any_fed |= feed_for(leaf, element).value != nullptr;
  if (!any_fed && !initializer.empty()) return {};

  Values values;
  for (size_t element = 0; element < count; ++element) {
    const Covering covering = feed_for(leaf, element);
    // What the manifest leaves out of an array stays zero in the game as well.
    Values one(type.components());
    if (covering.value != nullptr &&
        (!covering.value->value.constants.empty() || !covering.value->value.auto_type.empty())) {
      one = fed_value(covering, type, scene);
    } else if (covering.value != nullptr || !any_fed) {
      one = guess_value(element_name(leaf, element), type, scene, {context_.lone_matrix, context_.textured, count});
    }
    one.resize(type.components(), 1);
    values.insert(values.end(), one.begin(), one.end());
  }
  return values;
}

Values UniformValues::units(const Leaf& leaf) {
  Values units;
  for (size_t element = 0; element < leaf.array_size.value_or(1); ++element) {
    const std::string name = element_name(leaf, element);
    std::string_view texture = contains(leaf.type->name, "Cube") ? "reflection" : guess_texture(name);
    if (const auto [named, position] = feed_for(leaf, element); named != nullptr) {
      const ValueSource& value = named->value;
      if (!value.texture.empty()) texture = value.texture;
      if (position < value.constants.size())
        texture = texture_on_unit_.try_emplace(value.constants[position], texture).first->second;
    }
    units.push_back(textures_.bind(name, leaf.type->name, texture));
  }
  return units;
}

}  // namespace shadertool::render
