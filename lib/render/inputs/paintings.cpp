#include "render/inputs/paintings.hpp"

#include <array>
#include <glm/glm.hpp>

#include "render/inputs/noise.hpp"

namespace shadertool::render {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float texel_width = 1.0F / 256;
constexpr float shore = 0.3F;

struct Daylight {
  vec3 zenith;
  vec3 horizon;
  vec3 far_rock;
  vec3 near_rock;
};

constexpr std::array<Daylight, 4> daylights{
    {{{0.3F, 0.2F, 0.55F}, {1, 0.62F, 0.2F}, {0.66F, 0.32F, 0.4F}, {0.16F, 0.12F, 0.22F}},
     {{0.1F, 0.55F, 0.7F}, {0.9F, 0.97F, 0.75F}, {0.45F, 0.68F, 0.55F}, {0.08F, 0.32F, 0.14F}},
     {{0.05F, 0.08F, 0.3F}, {0.45F, 0.65F, 0.9F}, {0.75F, 0.8F, 0.92F}, {0.12F, 0.2F, 0.35F}},
     {{0.85F, 0.45F, 0.55F}, {1, 0.92F, 0.75F}, {0.85F, 0.6F, 0.35F}, {0.45F, 0.2F, 0.1F}}}};

/// How much of a texel lies inside, at that distance outside an outline.
float coverage(float distance) { return glm::clamp(0.5F - distance / texel_width, 0.0F, 1.0F); }

vec3 with_balloon(vec3 behind, vec2 offset) {
  constexpr float radius = 0.13F;
  constexpr std::array<vec3, 4> cloth{
      {{0.95F, 0.1F, 0.15F}, {1, 0.9F, 0.2F}, {0.1F, 0.7F, 0.35F}, {0.15F, 0.35F, 0.95F}}};
  const vec2 from_basket = glm::abs(offset - vec2(0, -0.205F)) - 0.016F;
  const vec3 color = glm::mix(behind, vec3(0.3F, 0.17F, 0.08F), coverage(std::max(from_basket.x, from_basket.y)));
  const float height = offset.y / radius;
  if (height >= 1 || height < -1.35F) return color;
  const float half_width = radius * (height > -0.6F ? std::sqrt(1 - height * height) : 0.8F + (height + 0.6F) * 0.82F);
  const float across = glm::clamp(offset.x / half_width, -1.0F, 1.0F);
  const vec3 gore = cloth.at(static_cast<size_t>(std::asin(across) * 3 + 8) % cloth.size());
  return glm::mix(color, gore * (0.85F - 0.25F * across), coverage(std::abs(offset.x) - half_width));
}

vec3 above_the_lake(vec2 uv, const Daylight& light, float seed) {
  const vec2 sun(0.25F + 0.5F * glm::fract(seed * 0.382F + 0.05F), 0.62F);
  vec3 color = glm::mix(light.horizon, light.zenith, glm::smoothstep(0.45F, 1.05F, uv.y));
  color = glm::mix(color, light.horizon * 0.6F + 0.35F,
                   glm::smoothstep(0.55F, 0.8F, fractal_noise(uv * vec2(4, 16) + seed * 9, 4)));
  const float from_sun = glm::distance(uv, sun);
  color = glm::mix(color + 0.5F * std::exp(-from_sun * 9), vec3(1, 1, 0.92F), coverage(from_sun - 0.055F));
  for (const float nearness : {0.0F, 0.5F, 1.0F}) {
    const float ridge = glm::mix(0.38F, 0.3F, nearness) +
                        glm::mix(0.36F, 0.12F, nearness) * fractal_noise({uv.x * 4 + seed * 13, nearness * 20}, 5) +
                        (nearness == 1 ? 0.035F * std::abs(glm::fract(uv.x * 36) - 0.5F) * 2 : 0);
    if (uv.y > ridge + texel_width) continue;
    const vec3 rock =
        glm::mix(light.far_rock, light.near_rock, nearness) * (0.65F + 0.7F * fractal_noise(uv * vec2(45, 28), 3));
    color = glm::mix(color, rock, coverage(uv.y - ridge));
  }
  return color;
}

/// From the middle of the strokes of "Aa".
float distance_from_strokes(vec2 uv) {
  constexpr std::array<std::array<vec2, 2>, 4> lines{{{{{0.13F, 0.25F}, {0.31F, 0.77F}}},
                                                      {{{0.31F, 0.77F}, {0.49F, 0.25F}}},
                                                      {{{0.19F, 0.41F}, {0.43F, 0.41F}}},
                                                      {{{0.86F, 0.25F}, {0.86F, 0.51F}}}}};
  float distance = std::abs(glm::distance(uv, vec2(0.735F, 0.38F)) - 0.125F);
  for (const auto& [from, to] : lines) {
    const float along = glm::clamp(glm::dot(uv - from, to - from) / glm::dot(to - from, to - from), 0.0F, 1.0F);
    distance = std::min(distance, glm::distance(uv, glm::mix(from, to, along)));
  }
  return distance;
}

constexpr float stroke_radius = 0.045F;

}  // namespace

vec4 landscape_at(vec2 uv, int number) {
  const Daylight& light = daylights.at(static_cast<size_t>(number) % daylights.size());
  const auto seed = static_cast<float>(number);
  if (uv.y >= shore) {
    const vec2 balloon(0.72F - 0.45F * glm::fract(seed * 0.618F), 0.78F);
    return {with_balloon(above_the_lake(uv, light, seed), uv - balloon), 1};
  }
  const float ripple = fractal_noise(uv * vec2(9, 110), 2) - 0.5F;
  const vec2 mirrored(uv.x + 0.06F * ripple, shore + (shore - uv.y) * 1.5F + 0.04F * ripple);
  return {above_the_lake(mirrored, light, seed) * 0.7F + light.zenith * 0.2F, 1};
}

vec4 glyph_at(vec2 uv) { return vec4(coverage(distance_from_strokes(uv) - stroke_radius)); }

vec4 glyph_distance_at(vec2 uv) { return vec4(0.5F + 5 * (stroke_radius - distance_from_strokes(uv))); }

vec4 cutout_at(vec2 uv) {
  return vec4(glm::mix(vec3(0.1F, 0.75F, 0.9F), vec3(1, 0.75F, 0.15F), glm::smoothstep(0.2F, 0.8F, uv.y)), 1) *
         glyph_at(uv).a;
}

vec4 spot_at(vec2 uv) { return vec4(1 - glm::smoothstep(0.0F, 0.5F, glm::distance(uv, vec2(0.5F)))); }

vec4 ramp_at(vec2 uv) {
  return {glm::smoothstep(0.0F, 0.65F, uv.x), glm::smoothstep(0.25F, 1.0F, uv.x),
          0.25F + 2.4F * uv.x * (uv.x - 0.5F) * (uv.x - 0.5F), 1};
}

}  // namespace shadertool::render
