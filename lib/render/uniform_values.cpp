#include "render/uniform_values.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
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
  for (const NamedFeed& feed : request.feeds) feeds_.emplace_back(parse_path(feed.name), &feed);
}

UniformValues::Covering UniformValues::feed_for(const Leaf& leaf, size_t element) const {
  for (auto entry = feeds_.rbegin(); entry != feeds_.rend(); ++entry) {
    const auto& [path, feed] = *entry;
    if (path.size() < leaf.path.size() || !overlap(path, leaf.path)) continue;
    const size_t first = path.size() > leaf.path.size() ? path.back().index.value_or(0) : 0;
    if (element >= first && element - first < feed->elements.value_or(SIZE_MAX)) return {feed, element - first};
  }
  return {};
}

Values UniformValues::fed_value(Covering covering, BasicType type, const Scene& scene) const {
  const Feed& feed = covering.feed->feed;
  const size_t width = type.components();
  Values values;
  const AutoType* automatic = find_auto_type(feed.auto_type);
  if (automatic == nullptr || automatic->name == "texture") {
    for (size_t i = 0; i < width && !feed.values.empty(); ++i)
      values.push_back(feed.values[(covering.position * width + i) % feed.values.size()]);
  } else if (feed.time_scale.empty()) {
    const bool runs_over_elements = automatic->parameter == AutoParameter::size || automatic->elements > 1;
    values = auto_value(feed.auto_type, runs_over_elements ? covering.position : feed.index, scene,
                        textures_.size_of(feed.texture));
  } else {
    for (const double factor : feed.time_scale) {
      Scene scaled = scene;
      scaled.time *= static_cast<float>(factor);
      values.push_back(auto_value(feed.auto_type, 0, scaled).front());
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
  for (size_t element = 0; element < count; ++element) any_fed |= feed_for(leaf, element).feed != nullptr;
  if (!any_fed && !initializer.empty()) return {};

  Values values;
  for (size_t element = 0; element < count; ++element) {
    const Covering covering = feed_for(leaf, element);
    // What the manifest leaves out of an array stays zero in the game as well.
    Values one(type.components());
    if (covering.feed != nullptr && (!covering.feed->feed.values.empty() || !covering.feed->feed.auto_type.empty())) {
      one = fed_value(covering, type, scene);
    } else if (covering.feed != nullptr || !any_fed) {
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
      const Feed& feed = named->feed;
      if (!feed.texture.empty()) texture = feed.texture;
      if (position < feed.values.size())
        texture = texture_on_unit_.try_emplace(feed.values[position], texture).first->second;
    }
    units.push_back(textures_.bind(name, leaf.type->name, texture));
  }
  return units;
}

}  // namespace shadertool::render
