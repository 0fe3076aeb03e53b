#include "render/inputs/patterns.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/noise.hpp>

#include "model/auto_type.hpp"

namespace shadertool::render {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

/// `color_at` takes texture coordinates, which run upward.
template <class Function>
Image paint(size_t width, size_t height, const Function& color_at) {
  Image image{width, height};
  for (size_t y = height; y-- > 0;) {
    for (size_t x = 0; x < width; ++x) {
      const vec4 color =
          glm::round(glm::clamp(vec4(color_at((vec2(x, y) + 0.5F) / vec2(width, height))), 0.0F, 1.0F) * 255.0F);
      for (int channel = 0; channel < 4; ++channel) image.rgba.push_back(static_cast<std::uint8_t>(color[channel]));
    }
  }
  return image;
}

vec4 gray(float level) { return {level, level, level, 1}; }

float clouds_at(vec2 uv) {
  float sum = 0;
  for (const float period : {4.0F, 8.0F, 16.0F}) sum += glm::perlin(uv * period, vec2(period)) * 2.0F / period;
  return 0.5F + sum;
}

/// Four by four beveled tiles, shared by the diffuse, normal and specular textures so that they line up.
float tile_height(vec2 uv) {
  const vec2 from_middle = glm::abs(glm::fract(uv * 4.0F) - 0.5F);
  return 1 - glm::smoothstep(0.0F, 0.16F, glm::length(glm::max(from_middle - 0.33F, 0.0F)));
}

vec4 diffuse_at(vec2 uv) {
  const vec3 hue = glm::mix(glm::mix(vec3(0.2F, 0.55F, 0.8F), vec3(0.3F, 0.75F, 0.55F), uv.x),
                            glm::mix(vec3(0.9F, 0.4F, 0.35F), vec3(0.95F, 0.75F, 0.3F), uv.x), uv.y);
  const glm::ivec2 cell(uv * 4.0F);
  const vec3 tile = (cell.x + cell.y) % 2 == 0 ? hue : glm::mix(hue, vec3(1), 0.6F);
  return {glm::mix(vec3(0.22F, 0.22F, 0.25F), tile, glm::smoothstep(0.0F, 0.25F, tile_height(uv))), 1};
}

vec4 normal_at(vec2 uv) {
  constexpr float step = 1.0F / 256;
  const vec2 slope(tile_height(uv + vec2(step, 0)) - tile_height(uv - vec2(step, 0)),
                   tile_height(uv + vec2(0, step)) - tile_height(uv - vec2(0, step)));
  return {glm::normalize(vec3(-slope * 3.0F, 1)) * 0.5F + 0.5F, 1};
}

vec4 reflection_at(vec2 uv) {
  const float height = uv.y * 2 - 1;
  const vec3 sky =
      glm::mix(glm::mix(vec3(0.85F, 0.88F, 0.9F), vec3(0.25F, 0.45F, 0.85F), glm::clamp(height, 0.0F, 1.0F)), vec3(1),
               glm::smoothstep(0.55F, 0.9F, clouds_at(uv)));
  return {
      glm::mix(vec3(0.35F, 0.3F, 0.22F) * (0.7F + 0.6F * clouds_at(uv)), sky, glm::smoothstep(-0.05F, 0.05F, height)),
      1};
}

/// Each channel has twice the frequency of the one before, as shaders that sum octaves expect.
vec4 volume_at(vec2 stacked) {
  constexpr auto slices = static_cast<float>(volume_size);
  const vec3 at(stacked.x, glm::fract(stacked.y * slices), (std::floor(stacked.y * slices) + 0.5F) / slices);
  vec4 noise;
  for (int channel = 0; channel < 4; ++channel) {
    const auto period = static_cast<float>(2 << channel);
    noise[channel] = 0.5F + 0.6F * glm::perlin(at * period + 0.37F, vec3(period));
  }
  return noise;
}

}  // namespace

Image pattern(std::string_view texture) {
  if (texture == volume_texture) return paint(volume_size, volume_size * volume_size, volume_at);
  if (texture == "normal") return paint(256, 256, normal_at);
  if (texture == "reflection") return paint(128, 128, reflection_at);
  if (texture == "clouds") return paint(128, 128, [](vec2 uv) { return gray(clouds_at(uv)); });
  if (texture == "specular") return paint(128, 128, [](vec2 uv) { return gray(0.15F + 0.65F * tile_height(uv)); });
  // Far everywhere but for one near disc, which casts a shadow on whatever lies behind it.
  if (texture == "shadow")
    return paint(128, 128, [](vec2 uv) { return gray(glm::distance(uv, vec2(0.38F, 0.6F)) < 0.1F ? 0.1F : 1.0F); });
  if (texture != "extra_diffuse") return paint(256, 256, diffuse_at);
  return paint(128, 128, [](vec2 uv) {
    const float grain = 0.5F + 0.5F * std::sin((uv.x * 6 + clouds_at(uv)) * glm::two_pi<float>());
    return vec4(glm::mix(vec3(0.6F, 0.42F, 0.25F), vec3(0.85F, 0.68F, 0.45F), grain), 1);
  });
}

}  // namespace shadertool::render
