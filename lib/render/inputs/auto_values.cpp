#include "render/inputs/auto_values.hpp"

#include <cmath>
#include <map>
#include <numbers>

namespace shadertool::render {
namespace {

struct Inputs {
  const Scene& scene;
  const Light& light;
  size_t index;
  glm::vec3 texture;

  [[nodiscard]] double time() const { return scene.time; }
  [[nodiscard]] double cutoff() const { return std::cos(glm::radians(static_cast<double>(light.cutoff_degrees))); }
};

using In = const Inputs&;

Values fog_params(In in) {
  const Fog& fog = in.scene.fog;
  return {fog.end, 1 / (fog.end - fog.start), fog.density * std::numbers::log2e,
          fog.density * fog.density * std::numbers::log2e};
}

Values clouds_params(In in) {
  const Scene& scene = in.scene;
  const double cosine = std::cos(scene.z_rotation);
  const double sine = std::sin(scene.z_rotation);
  const double scale = scene.cloud_scale;
  if (in.index == 0) return {cosine / scale, sine / scale, 1 / scale, scene.world[3].x / scale + scene.cloud_drift.x};
  return {-sine / scale, cosine / scale, 1 / scale, scene.world[3].y / scale + scene.cloud_drift.y};
}

const std::map<std::string_view, Values (*)(In)>& formulas() {
  constexpr double frames_per_second = 60;
  static const std::map<std::string_view, Values (*)(In)> table{
      {"time", [](In in) { return Values{in.time()}; }},
      {"cos_time", [](In in) { return Values{std::cos(in.time())}; }},
      {"sin_time", [](In in) { return Values{std::sin(in.time())}; }},
      {"tan_time", [](In in) { return Values{std::tan(in.time())}; }},
      {"packed_time",
       [](In in) {
         return Values{in.time(), std::cos(in.time()), std::sin(in.time()), std::tan(in.time())};
       }},
      {"frame", [](In in) { return Values{std::floor(in.time() * frames_per_second)}; }},
      {"light_count", [](In in) { return Values{static_cast<double>(in.scene.lights.size())}; }},
      {"light_diffuse_color", [](In in) { return values_of(in.light.diffuse); }},
      {"light_specular_color", [](In in) { return values_of(in.light.specular); }},
      {"light_attenuation", [](In in) { return values_of(glm::vec4(in.light.range, in.light.attenuation)); }},
      {"light_position", [](In in) { return values_of(in.light.position); }},
      {"spotlight_params",
       [](In in) {
         return Values{in.cutoff(), in.light.exponent};
       }},
      {"light_params",
       [](In in) {
         return Values{in.light.range, in.light.attenuation.z, in.cutoff(), in.light.exponent};
       }},
      {"light_direction", [](In in) { return values_of(in.light.direction); }},
      {"scene_ambient_color", [](In in) { return values_of(in.scene.ambient); }},
      {"fog_color", [](In in) { return values_of(in.scene.fog.color); }},
      {"fog_params", fog_params},
      {"clouds_params", clouds_params},
      {"texture_size", [](In in) { return values_of(in.texture); }},
      {"inverse_texture_size", [](In in) { return values_of(1.0F / in.texture); }},
      {"packed_texture_size",
       [](In in) {
         return Values{in.texture.x, in.texture.y, 1 / in.texture.x, 1 / in.texture.y};
       }},
      {"world_matrix", [](In in) { return values_of(in.scene.world); }},
      {"reflection_matrix", [](In in) { return values_of(in.scene.reflection); }},
      {"shadow_matrix", [](In in) { return values_of(in.scene.shadow); }},
      {"view_matrix", [](In in) { return values_of(in.scene.view); }},
      {"projection_matrix", [](In in) { return values_of(in.scene.projection); }},
      {"model_view_matrix", [](In in) { return values_of(in.scene.model_view()); }},
      {"model_view_projection_matrix", [](In in) { return values_of(in.scene.projection * in.scene.model_view()); }},
      {"normal_matrix", [](In in) { return values_of(in.scene.normal_matrix()); }},
      {"camera_position", [](In in) { return values_of(in.scene.camera); }},
      {"resolution", [](In in) { return values_of(in.scene.size); }},
      {"mouse", [](In in) { return values_of(in.scene.size / 2.0F); }},
  };
  return table;
}

}  // namespace

Values auto_value(std::string_view type, size_t index, const Scene& scene, glm::vec3 texture_size) {
  // It has a direction and a range, so that code which divides by either stays finite.
  static constexpr Light unlit{.position = {0, 0, 1, 0}, .range = 1};
  if (type.ends_with("_array")) type = type.substr(0, type.rfind('_'));
  return formulas().at(type)(
      {scene, index < scene.lights.size() ? scene.lights.at(index) : unlit, index, texture_size});
}

}  // namespace shadertool::render
