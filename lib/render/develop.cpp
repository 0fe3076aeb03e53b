#include "render/develop.hpp"

#include <algorithm>
#include <glm/glm.hpp>

namespace shadertool::render {

std::optional<ValueRange> range_of(const Pixels& pixels, const Output& output) {
  if (!output.is_depth && output.scalar == Scalar::float32) return std::nullopt;
  float lowest = output.is_depth ? 1 : 0;
  float highest = 0;
  for (const glm::vec4 value : pixels.values) {
    if (value.a == 0) continue;
    lowest = std::min({lowest, value.r, value.g, value.b});
    highest = std::max({highest, value.r, value.g, value.b});
  }
  return ValueRange{lowest, highest};
}

Pixels made_visible(Pixels pixels, const Output& output, glm::vec4 ground) {
  const auto found = range_of(pixels, output);
  if (!found) return pixels;
  const auto lowest = static_cast<float>(found->lowest);
  // Rounding must not pass for shape.
  const float range = std::max(static_cast<float>(found->highest) - lowest, 1e-5F);
  for (glm::vec4& value : pixels.values) {
    const glm::vec3 share = (glm::vec3(value) - lowest) / range;
    value = value.a == 0 ? ground
                         : glm::vec4(output.is_depth ? glm::mix(glm::vec3(0.95F), glm::vec3(0.25F), share) : share, 1);
  }
  return pixels;
}

float backdrop_level(const std::vector<glm::vec4>& layer) {
  constexpr float dark = 0.35F;
  constexpr float light = 0.8F;
  float contrast = 0;
  float shown = 0;
  for (const glm::vec4 color : layer) {
    contrast += glm::length(glm::vec3(color) - dark * color.a);
    shown += color.a;
  }
  return contrast < 0.2F * shown ? light : dark;
}

Pixels laid_over(Pixels layer, std::optional<glm::vec3> background, const Pixels& written) {
  const auto width = static_cast<size_t>(layer.size.width);
  const auto square = static_cast<size_t>(std::max(1, std::min(layer.size.width, layer.size.height) / 16));
  const float level = backdrop_level(layer.values);
  for (size_t i = 0; i < layer.values.size(); ++i) {
    const glm::vec3 checker((i % width / square + i / width / square) % 2 == 0 ? level - 0.04F : level + 0.04F);
    glm::vec4& color = layer.values[i];
    color = is_invalid(written.values[i])
                ? written.values[i]
                : glm::vec4(glm::vec3(color) + (1 - color.a) * background.value_or(checker), written.values[i].a);
  }
  return layer;
}

}  // namespace shadertool::render
