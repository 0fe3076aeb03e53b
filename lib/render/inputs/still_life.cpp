#include "render/inputs/still_life.hpp"

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "render/inputs/noise.hpp"

namespace shadertool::render {
namespace {

using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float floor_height = -1;
constexpr float endless = 1e9F;
constexpr vec3 skin_tone(0.93F, 0.7F, 0.56F);
constexpr vec3 haze(0.86F, 0.88F, 0.9F);
constexpr vec3 block_low(-1.75F, floor_height, -1.6F);
constexpr vec3 block_high(-0.75F, 0.1F, -0.7F);

enum class Stuff : std::uint8_t { sky, floor, bricks, wool, face, skin, paint };

struct Ball {
  vec3 center;
  float radius;
  Stuff stuff;
  vec3 color;
};

constexpr std::array<Ball, 9> balls{{{{-0.2F, -0.45F, 0}, 0.56F, Stuff::wool},
                                     {{-0.2F, 0.5F, 0.05F}, 0.48F, Stuff::face},
                                     {{-0.16F, 0.45F, 0.51F}, 0.07F, Stuff::skin},
                                     {{-0.74F, -0.3F, 0.28F}, 0.13F, Stuff::skin},
                                     {{0.36F, -0.3F, 0.24F}, 0.13F, Stuff::skin},
                                     {{0.8F, -0.65F, 0.65F}, 0.35F, Stuff::paint, {0.92F, 0.08F, 0.1F}},
                                     {{0.95F, -0.48F, -0.7F}, 0.52F, Stuff::paint, {0.08F, 0.25F, 0.9F}},
                                     {{-0.85F, -0.76F, 0.85F}, 0.24F, Stuff::paint, {1, 0.82F, 0.05F}},
                                     {{0.1F, -0.83F, 1.05F}, 0.17F, Stuff::paint, {0.1F, 0.75F, 0.2F}}}};

struct Hit {
  float distance = endless;
  Stuff stuff = Stuff::sky;
  vec3 position{};
  vec3 normal{};
  vec3 paint{};
};

void hit_block(vec3 from, vec3 way, Hit& hit) {
  const vec3 to_low = (block_low - from) / way;
  const vec3 to_high = (block_high - from) / way;
  const vec3 entries = glm::min(to_low, to_high);
  const vec3 exits = glm::max(to_low, to_high);
  const float entry = std::max({entries.x, entries.y, entries.z});
  if (entry <= 0 || entry >= std::min({exits.x, exits.y, exits.z, hit.distance})) return;
  hit = {entry, Stuff::bricks, from + way * entry, -glm::sign(way) * glm::step(entry, entries)};
}

/// `way` has length 1.
Hit cast_ray(vec3 from, vec3 way) {
  Hit hit;
  if (way.y < 0) {
    const float distance = (floor_height - from.y) / way.y;
    hit = {distance, Stuff::floor, from + way * distance, {0, 1, 0}};
  }
  for (const Ball& ball : balls) {
    const vec3 offset = ball.center - from;
    const float along = glm::dot(offset, way);
    const float depth_squared = ball.radius * ball.radius - glm::dot(offset, offset) + along * along;
    if (depth_squared <= 0 || along <= 0) continue;
    const float distance = along - std::sqrt(depth_squared);
    if (distance <= 0 || distance >= hit.distance) continue;
    hit = {distance, ball.stuff, from + way * distance, (way * distance - offset) / ball.radius, ball.color};
  }
  hit_block(from, way, hit);
  return hit;
}

vec3 face_color(vec3 normal) {
  const vec2 at(std::abs(normal.x - 0.08F), normal.y);
  const auto within = [&](vec2 center, vec2 radii) { return glm::length((at - center) / radii); };
  const float strands = fractal_noise({normal.x * 40, normal.y * 3}, 2);
  if (normal.y - 0.5F * std::min(normal.z, 0.9F) > 0.02F + 0.12F * strands || normal.z < 0)
    return vec3(0.36F, 0.19F, 0.08F) * (0.35F + 1.1F * strands);
  if (within({0.33F, 0.13F}, vec2(0.055F)) < 1) return vec3(0.04F);
  if (within({0.33F, 0.13F}, vec2(0.095F)) < 1) return {0.15F, 0.45F, 0.55F};
  if (within({0.33F, 0.13F}, {0.17F, 0.1F}) < 1) return vec3(1);
  if (within({0, -0.32F}, {0.27F, 0.2F}) < 1 && within({0, -0.22F}, {0.36F, 0.2F}) > 1) return {0.72F, 0.2F, 0.22F};
  return glm::mix({0.95F, 0.52F, 0.48F}, skin_tone, glm::smoothstep(0.0F, 1.0F, within({0.52F, -0.2F}, vec2(0.26F))));
}

vec3 floor_color(vec2 at) {
  const glm::ivec2 tile(glm::floor(at * 1.6F));
  const vec3 stone = (tile.x + tile.y) % 2 == 0 ? vec3(0.88F, 0.84F, 0.75F) : vec3(0.3F, 0.34F, 0.33F);
  const vec3 grass = vec3(0.3F, 0.52F, 0.16F) * (0.45F + 1.1F * fractal_noise(at * vec2(9, 1.5F), 3));
  return at.y < -3.75F ? grass : stone * (0.75F + 0.45F * fractal_noise(at * 14.0F, 3));
}

vec3 brick_color(vec3 position) {
  const float row = position.y * 8 + 0.1F;
  const vec2 at((position.x + position.z) * 3.5F + 0.5F * std::floor(row), row);
  if (glm::fract(at.x) < 0.1F || glm::fract(at.y) < 0.2F) return {0.85F, 0.82F, 0.76F};
  return vec3(0.72F, 0.33F, 0.2F) * (0.6F + 0.7F * fractal_noise(glm::floor(at), 1));
}

vec3 albedo_at(const Hit& hit) {
  if (hit.stuff == Stuff::floor) return floor_color({hit.position.x, hit.position.z});
  if (hit.stuff == Stuff::bricks) return brick_color(hit.position);
  if (hit.stuff == Stuff::face) return face_color(hit.normal);
  if (hit.stuff != Stuff::wool) return hit.stuff == Stuff::skin ? skin_tone : hit.paint;
  const vec3 stripe = glm::fract(hit.normal.y * 4) < 0.55F ? vec3(0.05F, 0.62F, 0.65F) : vec3(0.96F);
  return stripe * (0.9F + 0.1F * std::sin(hit.normal.x * 70));
}

vec3 sky_color(vec3 way) {
  const float ridge = 0.1F * fractal_noise({way.x * 7 + 3, 0}, 5) - 0.005F;
  if (way.y < ridge) return vec3(0.36F, 0.42F, 0.56F) * (0.7F + 0.6F * fractal_noise(vec2(way.x, way.y) * 50.0F, 3));
  const vec3 clear = glm::mix(haze, vec3(0.2F, 0.46F, 0.9F), glm::smoothstep(0.0F, 0.24F, way.y));
  const float cloud = fractal_noise(vec2(way.x * 9 + 5, way.y * 26), 5);
  return glm::mix(clear, vec3(1), glm::smoothstep(0.52F, 0.75F, cloud));
}

vec3 lit_color(const Hit& hit, vec3 way, bool reflects) {
  if (hit.stuff == Stuff::sky) return sky_color(way);
  const vec3 sun = glm::normalize(vec3(-0.5F, 0.7F, 0.65F));
  const vec3 outside = hit.position + hit.normal * 0.002F;
  const float sunlit = cast_ray(outside, sun).stuff == Stuff::sky ? std::max(0.0F, glm::dot(hit.normal, sun)) : 0;
  vec3 color =
      albedo_at(hit) * (vec3(0.36F, 0.37F, 0.42F) * (1 + 0.3F * hit.normal.y) + vec3(0.74F, 0.7F, 0.6F) * sunlit);
  if (hit.stuff == Stuff::paint && reflects) {
    const vec3 mirrored = glm::reflect(way, hit.normal);
    const float grazing = 1 + glm::dot(way, hit.normal);
    color = glm::mix(color, lit_color(cast_ray(outside, mirrored), mirrored, false),
                     0.08F + 0.5F * grazing * grazing * grazing);
    color += 1.5F * std::pow(std::max(0.0F, glm::dot(mirrored, sun)), 50.0F);
  }
  return glm::mix(color, haze * 0.8F, 0.6F * glm::smoothstep(9.0F, 70.0F, hit.distance));
}

struct Lens {
  Lens(const glm::mat4& view, const glm::mat4& projection)
      : eye(glm::inverse(view)[3]), from_screen(glm::inverse(projection * view)) {}

  [[nodiscard]] vec3 way(vec2 uv) const {
    const vec4 point = from_screen * vec4(uv * 2.0F - 1.0F, 0, 1);
    return glm::normalize(vec3(point) / point.w - eye);
  }
  [[nodiscard]] vec4 color(vec2 uv) const {
    const vec3 ray = way(uv);
    return {glm::min(lit_color(cast_ray(eye, ray), ray, true), 1.0F), 1};
  }

  vec3 eye;
  glm::mat4 from_screen;
};

/// Only the pixels at an edge get more rays.
Pixels photograph(const Lens& lens, Extent size) {
  const Pixels rough = Pixels::painted(size, [&](vec2 uv) { return lens.color(uv); });
  const auto width = static_cast<size_t>(size.width);
  const vec2 reach = 0.33F / vec2(size.width, size.height);
  size_t index = 0;
  return Pixels::painted(size, [&](vec2 uv) {
    const size_t here = index++;
    const auto differs = [&](size_t other) {
      return other < rough.values.size() && glm::distance(rough.values[here], rough.values[other]) > 0.2F;
    };
    if (std::ranges::none_of(std::array{here - 1, here + 1, here - width, here + width}, differs))
      return rough.values[here];
    vec4 sum = rough.values[here];
    for (const vec2 way : {vec2(1, 0.5F), vec2(-0.5F, 1), vec2(-1, -0.5F), vec2(0.5F, -1)})
      sum += lens.color(uv + way * reach);
    return sum / 5.0F;
  });
}

}  // namespace

Pixels still_life_photo(Extent size) {
  return photograph(Lens(glm::lookAt(vec3(0.35F, 0.2F, 5), vec3(0, -0.08F, 0), vec3(0, 1, 0)),
                         glm::perspective(glm::radians(30.0F), 1.0F, 1.0F, 10.0F)),
                    size);
}

Scene still_life_scene(const Viewing& viewing) {
  Scene scene = make_scene({.radius = 1.45F, .time = viewing.time});
  scene.size = {viewing.size.width, viewing.size.height};
  return scene;
}

Pixels still_life_buffer(std::string_view buffer, Extent size) {
  const Scene scene = still_life_scene({});
  const Lens lens(scene.view, scene.projection);
  if (buffer == "color") return photograph(lens, size);
  return Pixels::painted(size, [&](vec2 uv) -> vec4 {
    const Hit hit = cast_ray(lens.eye, lens.way(uv));
    const vec4 seen = scene.view * vec4(hit.position, 1);
    const vec3 seen_normal = glm::mat3(scene.view) * hit.normal;
    if (buffer == "albedo") return {albedo_at(hit), hit.stuff == Stuff::paint ? 1 : 0.3F};
    if (buffer == "position") return {hit.position, 1};
    if (buffer == "view_position") return seen;
    if (buffer == "normal") return {hit.normal, 1};
    if (buffer == "view_normal") return {seen_normal, 1};
    if (buffer == "packed_normal") return {hit.normal * 0.5F + 0.5F, 1};
    if (buffer == "packed_view_normal") return {seen_normal * 0.5F + 0.5F, 1};
    if (buffer == "linear_depth")
      return {vec3(glm::clamp((-seen.z / glm::length(scene.camera) - 0.7F) / 2.5F, 0.0F, 1.0F)), 1};
    const vec4 clipped = scene.projection * seen;
    return {vec3(clipped.z / clipped.w * 0.5F + 0.5F), 1};
  });
}

}  // namespace shadertool::render
