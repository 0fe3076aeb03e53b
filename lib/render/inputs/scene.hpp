#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>

#include "model/preview.hpp"

namespace shadertool::render {

/// In world space.
struct Light {
  /// With w = 0 for a directional light, whose xyz then points toward it.
  glm::vec4 position{};
  glm::vec3 diffuse{};
  glm::vec3 specular{};
  float range = 0;
  /// Constant, linear and quadratic.
  glm::vec3 attenuation{1, 0, 0};
  /// Where a spotlight points; zero for other lights.
  glm::vec3 direction{};
  float cutoff_degrees = 180;
  float exponent = 0;
};

struct Fog {
  glm::vec3 color{};
  float start = 0;
  float end = 1;
  float density = 0;
};

/// The one source of every value that a preview gives a program. docs/rendering.md lists its figures.
struct Scene {
  glm::mat4 world{1};
  glm::mat4 view{1};
  glm::mat4 projection{1};
  glm::mat4 shadow{1};
  glm::mat4 reflection{1};
  glm::vec3 camera{};
  float near_plane = 0;
  float far_plane = 0;
  /// A point light, a directional light and a spotlight.
  std::array<Light, 3> lights;
  glm::vec3 ambient{};
  Fog fog;
  float time = 0;
  glm::vec2 size{};
  /// What the clouds texture needs of the object, and of itself.
  float z_rotation = 0;
  float cloud_scale = 1;
  glm::vec2 cloud_drift{};

  [[nodiscard]] glm::mat4 model_view() const { return view * world; }
  [[nodiscard]] glm::mat3 normal_matrix() const;
};

struct Viewing {
  /// Whether the mesh is the quad, which fills the picture and is seen without perspective.
  bool flat = false;
  /// Of a sphere about the origin that holds the mesh, before scaling.
  float radius = 1;
  float scale = 1;
  float zoom = 1;
  float time = 0;
  /// How far the turntable has turned, from 0 to 1.
  float turn = 0;
  Extent size{256, 256};

  friend bool operator==(const Viewing&, const Viewing&) = default;
};

Scene make_scene(const Viewing& viewing);

}  // namespace shadertool::render
