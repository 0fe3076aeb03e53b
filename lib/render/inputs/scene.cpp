#include "render/inputs/scene.hpp"

#include <glm/gtc/constants.hpp>
#include <glm/gtc/matrix_inverse.hpp>
#include <glm/gtc/matrix_transform.hpp>

namespace shadertool::render {
namespace {

using glm::mat4;
using glm::vec3;

constexpr float field_of_view = glm::radians(30.0F);
/// How much of the picture's width the mesh's bounding sphere takes.
constexpr float fill = 0.92F;

/// Distances grow with `unit`, so that a scaled mesh is lit just like a small one.
std::array<Light, 3> make_lights(float unit) {
  const vec3 spot = vec3(4, 2, 1) * unit;
  return {{{.position = {vec3(-2, 4, 5) * unit, 1},
            .diffuse = {0.95F, 0.9F, 0.8F},
            .specular = {1, 1, 1},
            .range = 40 * unit,
            .attenuation = {1, 0, 0.002F / (unit * unit)}},
           {.position = {0.6F, 0, 0.8F, 0},
            .diffuse = {0.2F, 0.25F, 0.35F},
            .specular = {0.2F, 0.2F, 0.25F},
            .range = 1000 * unit},
           {.position = {spot, 1},
            .diffuse = {0.7F, 0.45F, 0.2F},
            .specular = {0.7F, 0.5F, 0.3F},
            .range = 20 * unit,
            .attenuation = {1, 0, 0.01F / (unit * unit)},
            .direction = glm::normalize(-spot),
            .cutoff_degrees = 25,
            .exponent = 8}}};
}

}  // namespace

glm::mat3 Scene::normal_matrix() const { return glm::inverseTranspose(glm::mat3(model_view())); }

Scene make_scene(const Viewing& viewing) {
  const vec3 up(0, 1, 0);
  const float unit = viewing.scale;
  const float radius = viewing.radius * unit;
  const float distance = viewing.flat ? 4 * unit : radius / std::sin(fill * field_of_view / 2);
  Scene scene{.camera = distance * glm::normalize(viewing.flat ? vec3(0, 0, 1) : vec3(0.55F, 0.5F, 1)),
              .near_plane = distance / 10,
              .far_plane = distance * 10,
              .lights = make_lights(unit),
              .ambient = {0.2F, 0.2F, 0.22F},
              .fog = {{0.5F, 0.6F, 0.7F}, distance / 2, distance * 4, 0.2F / distance},
              .time = viewing.time,
              .size = {viewing.size.width, viewing.size.height},
              .cloud_scale = 4 * unit,
              .cloud_drift = glm::vec2(0.02F, 0.01F) * viewing.time};
  if (viewing.flat) {
    scene.projection = glm::scale(mat4(1), vec3(1 / unit));
  } else {
    scene.world = glm::rotate(mat4(1), viewing.turn * glm::two_pi<float>(), up);
    scene.view = glm::lookAt(scene.camera, vec3(0), up);
    // The field of view is that of the shorter side.
    scene.projection = glm::scale(mat4(1), vec3(std::min(scene.size.x, scene.size.y) / scene.size, 1)) *
                       glm::perspective(field_of_view, 1.0F, scene.near_plane, scene.far_plane);
  }
  scene.projection = glm::scale(mat4(1), vec3(viewing.zoom, viewing.zoom, 1)) * scene.projection;
  const mat4 to_texture = glm::scale(glm::translate(mat4(1), vec3(0.5F)), vec3(0.5F));
  const mat4 from_light = glm::lookAt(glm::normalize(vec3(scene.lights[0].position)) * 2.0F * radius, vec3(0), up);
  scene.shadow = to_texture * glm::ortho(-radius, radius, -radius, radius, 0.0F, 4 * radius) * from_light;
  scene.reflection = to_texture * scene.projection * scene.view * glm::scale(mat4(1), vec3(1, -1, 1));
  return scene;
}

}  // namespace shadertool::render
