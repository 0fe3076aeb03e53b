#include "render/gl/fixed_state.hpp"

#include <map>

#include "base/text.hpp"
#include "driver/gl.hpp"
#include "model/fixed_function.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::render {
namespace {

using glm::vec3;
using glm::vec4;
using Members = std::map<std::string_view, Values>;

constexpr vec4 black(0, 0, 0, 1);
constexpr vec4 material_ambient(0.8F, 0.6F, 0.45F, 1);
constexpr vec4 material_diffuse(0.8F, 0.6F, 0.45F, 1);
constexpr vec4 material_specular(0.5F, 0.5F, 0.5F, 1);
constexpr float shininess = 32;

/// As OpenGL keeps it: in eye space, and with its defaults for a light that the scene lacks.
Light eye_space_light(const Scene& scene, size_t index) {
  if (index >= scene.lights.size()) return {.position = {0, 0, 1, 0}, .direction = {0, 0, -1}};
  Light light = scene.lights.at(index);
  light.position = scene.view * light.position;
  light.direction = light.cutoff_degrees < 180 ? glm::mat3(scene.view) * light.direction : vec3(0, 0, -1);
  return light;
}

Members light_source(const Light& light) {
  const vec3 half = glm::normalize(glm::normalize(vec3(light.position)) + vec3(0, 0, 1));
  return {{"ambient", values_of(black)},
          {"diffuse", values_of(vec4(light.diffuse, 1))},
          {"specular", values_of(vec4(light.specular, 1))},
          {"position", values_of(light.position)},
          {"halfVector", values_of(vec4(half, 1))},
          {"spotDirection", values_of(light.direction)},
          {"spotExponent", {light.exponent}},
          {"spotCutoff", {light.cutoff_degrees}},
          {"spotCosCutoff", {std::max(0.0F, std::cos(glm::radians(light.cutoff_degrees)))}},
          {"constantAttenuation", {light.attenuation.x}},
          {"linearAttenuation", {light.attenuation.y}},
          {"quadraticAttenuation", {light.attenuation.z}}};
}

Members members_of(std::string_view state, size_t index, const Scene& scene) {
  const Light light = eye_space_light(scene, index);
  const Fog& fog = scene.fog;
  if (state == "LightSource") return light_source(light);
  if (state == "LightModel") return {{"ambient", values_of(vec4(scene.ambient, 1))}};
  if (state == "DepthRange") return {{"near", {0}}, {"far", {1}}, {"diff", {1}}};
  if (state.ends_with("LightModelProduct"))
    return {{"sceneColor", values_of(material_ambient * vec4(scene.ambient, 1))}};
  if (state.ends_with("LightProduct")) {
    return {{"ambient", values_of(black)},
            {"diffuse", values_of(material_diffuse * vec4(light.diffuse, 1))},
            {"specular", values_of(material_specular * vec4(light.specular, 1))}};
  }
  if (state.ends_with("Material")) {
    return {{"emission", values_of(black)},
            {"ambient", values_of(material_ambient)},
            {"diffuse", values_of(material_diffuse)},
            {"specular", values_of(material_specular)},
            {"shininess", {shininess}}};
  }
  if (state == "Fog") {
    return {{"color", values_of(vec4(fog.color, 1))},
            {"density", {fog.density}},
            {"start", {fog.start}},
            {"end", {fog.end}},
            {"scale", {1 / (fog.end - fog.start)}}};
  }
  return {{"size", {1}},
          {"sizeMin", {0}},
          {"sizeMax", {255}},
          {"fadeThresholdSize", {1}},
          {"distanceConstantAttenuation", {1}},
          {"distanceLinearAttenuation", {0}},
          {"distanceQuadraticAttenuation", {0}}};
}

Values plain_state(std::string_view state, const Scene& scene) {
  if (state == "NormalMatrix") return values_of(scene.normal_matrix());
  if (state == "NormalScale") return {1};
  if (!contains(state, "Matrix"))
    return {state.ends_with("PlaneS") ? 1.0 : 0.0, state.ends_with("PlaneT") ? 1.0 : 0.0, 0, 0};
  glm::mat4 matrix = contains(state, "ModelView") ? scene.model_view() : glm::mat4(1);
  if (contains(state, "Projection")) matrix = scene.projection * matrix;
  if (contains(state, "Inverse")) matrix = glm::inverse(matrix);
  return values_of(contains(state, "Transpose") ? glm::transpose(matrix) : matrix);
}

void load_light(GLenum name, const Light& light) {
  glLightfv(name, GL_POSITION, glm::value_ptr(light.position));
  glLightfv(name, GL_DIFFUSE, glm::value_ptr(vec4(light.diffuse, 1)));
  glLightfv(name, GL_SPECULAR, glm::value_ptr(vec4(light.specular, 1)));
  glLightfv(name, GL_SPOT_DIRECTION, glm::value_ptr(light.direction));
  glLightf(name, GL_SPOT_CUTOFF, light.cutoff_degrees);
  glLightf(name, GL_SPOT_EXPONENT, light.exponent);
  glLightf(name, GL_CONSTANT_ATTENUATION, light.attenuation.x);
  glLightf(name, GL_LINEAR_ATTENUATION, light.attenuation.y);
  glLightf(name, GL_QUADRATIC_ATTENUATION, light.attenuation.z);
  glEnable(name);
}

}  // namespace

std::optional<Values> fixed_state_value(std::string_view name, const Scene& scene) {
  const UniformPath path = name.starts_with(lowered_prefix) ? parse_path(name) : UniformPath{};
  if (path.empty()) return std::nullopt;
  const std::string state = path.front().member.substr(lowered_prefix.size());
  if (!is_fixed_function_builtin("gl_" + state) && state != "DepthRange") return std::nullopt;
  if (path.size() == 1 || path.back().is_index()) return plain_state(state, scene);
  const Members members = members_of(state, path[1].index.value_or(0), scene);
  const auto member = members.find(path.back().member);
  return member != members.end() ? std::optional(member->second) : std::nullopt;
}

void load_fixed_state(const Scene& scene, bool lit) {
  glMatrixMode(GL_PROJECTION);
  glLoadMatrixf(glm::value_ptr(scene.projection));
  glMatrixMode(GL_MODELVIEW);
  glLoadIdentity();
  for (size_t i = 0; i < scene.lights.size(); ++i)
    load_light(static_cast<GLenum>(GL_LIGHT0 + i), eye_space_light(scene, i));
  glLoadMatrixf(glm::value_ptr(scene.model_view()));

  glLightModelfv(GL_LIGHT_MODEL_AMBIENT, glm::value_ptr(vec4(scene.ambient, 1)));
  glMaterialfv(GL_FRONT_AND_BACK, GL_AMBIENT, glm::value_ptr(material_ambient));
  glMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, glm::value_ptr(material_diffuse));
  glMaterialfv(GL_FRONT_AND_BACK, GL_SPECULAR, glm::value_ptr(material_specular));
  glMaterialf(GL_FRONT_AND_BACK, GL_SHININESS, shininess);
  glFogfv(GL_FOG_COLOR, glm::value_ptr(vec4(scene.fog.color, 1)));
  glFogf(GL_FOG_START, scene.fog.start);
  glFogf(GL_FOG_END, scene.fog.end);
  glFogf(GL_FOG_DENSITY, scene.fog.density);
  (lit ? glEnable : glDisable)(GL_LIGHTING);
}

}  // namespace shadertool::render
