#include "base/format.hpp"

#include "base/text.hpp"
#include "model/auto_type.hpp"
#include "render/inputs/auto_values.hpp"
#include "support/pictures.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

/// The scene of docs/rendering.md for a sphere at time 0.5 in 16 pixels, worked out in GLSL rather than by the tool.
const std::string scene = R"(#version 150 compatibility
const float t = 0.5, d = 1.0 / sin(radians(0.92 * 15.0)), n = d / 10.0, f = d * 10.0, cot = 1.0 / tan(radians(15.0));
const vec3 eye = d * normalize(vec3(0.55, 0.5, 1.0));
mat4 looking_from(vec3 p) {
  vec3 z = normalize(p), x = normalize(cross(vec3(0, 1, 0), z));
  return inverse(mat4(vec4(x, 0), vec4(cross(z, x), 0), vec4(z, 0), vec4(p, 1)));
}
#define V looking_from(eye)
#define P mat4(cot, 0, 0, 0, 0, cot, 0, 0, 0, 0, (f + n) / (n - f), -1, 0, 0, 2.0 * f * n / (n - f), 0)
#define BIAS mat4(0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0.5, 0.5, 0.5, 1)
#define SCALE(x, y, z) mat4(x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1)
float size(float v) { return abs(v); }
float size(vec2 v) { return length(v); }
float size(vec3 v) { return length(v); }
float size(vec4 v) { return length(v); }
float size(mat4 m) { return length(m[0]) + length(m[1]) + length(m[2]) + length(m[3]); }
float size(mat3 m) { return size(mat4(m) - mat4(mat3(0.0))); }
#define SAME(a, b) (size((a) - (b)) < 0.001)
)";

/// For the light types, the values of the three lights.
const std::map<std::string, Strings> expected{
    {"time", {"t"}},
    {"cos_time", {"cos(t)"}},
    {"sin_time", {"sin(t)"}},
    {"tan_time", {"tan(t)"}},
    {"packed_time", {"vec4(t, cos(t), sin(t), tan(t))"}},
    {"frame", {"30.0"}},
    {"light_count", {"3.0"}},
    {"light_diffuse_color", {"vec3(0.95, 0.9, 0.8)", "vec3(0.2, 0.25, 0.35)", "vec3(0.7, 0.45, 0.2)"}},
    {"light_specular_color", {"vec3(1)", "vec3(0.2, 0.2, 0.25)", "vec3(0.7, 0.5, 0.3)"}},
    {"light_attenuation", {"vec4(40, 1, 0, 0.002)", "vec4(1000, 1, 0, 0)", "vec4(20, 1, 0, 0.01)"}},
    {"light_position", {"vec4(-2, 4, 5, 1)", "vec4(0.6, 0, 0.8, 0)", "vec4(4, 2, 1, 1)"}},
    {"spotlight_params", {"vec2(-1, 0)", "vec2(-1, 0)", "vec2(cos(radians(25.0)), 8)"}},
    {"light_params", {"vec4(40, 0.002, -1, 0)", "vec4(1000, 0, -1, 0)", "vec4(20, 0.01, cos(radians(25.0)), 8)"}},
    {"light_direction", {"vec3(0)", "vec3(0)", "-normalize(vec3(4, 2, 1))"}},
    {"scene_ambient_color", {"vec3(0.2, 0.2, 0.22)"}},
    {"fog_color", {"vec3(0.5, 0.6, 0.7)"}},
    {"fog_params", {"vec4(4.0 * d, 1.0 / (3.5 * d), 0.2 / d / log(2.0), 0.04 / (d * d) / log(2.0))"}},
    {"texture_size", {"vec3(128, 128, 1)"}},
    {"inverse_texture_size", {"1.0 / vec3(128, 128, 1)"}},
    {"packed_texture_size", {"vec4(128, 128, 1.0 / vec2(128))"}},
    {"clouds_params", {"vec4(0.25, 0, 0.25, 0.02 * t)", "vec4(0, 0.25, 0.25, 0.01 * t)"}},
    {"world_matrix", {"mat4(1)"}},
    {"view_matrix", {"V"}},
    {"projection_matrix", {"P"}},
    {"model_view_matrix", {"V"}},
    {"model_view_projection_matrix", {"P * V"}},
    {"normal_matrix", {"mat3(V)"}},
    {"reflection_matrix", {"BIAS * P * V * SCALE(1, -1, 1)"}},
    {"shadow_matrix",
     {"BIAS * mat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.5, 0, 0, 0, -1, 1) * looking_from(2.0 * normalize(vec3(-2, 4, "
      "5)))"}},
    {"camera_position", {"eye"}},
    {"resolution", {"vec2(16)"}},
    {"mouse", {"vec2(8)"}}};

struct Claim {
  std::string declarations;
  std::string condition;
  Strings uniforms;
};

/// Draws a shader for each claim, which is green where its condition holds.
void expect_claims(const std::map<std::string, Claim>& claims) {
  Files files;
  std::string entries = "<defaults><preview><mesh>sphere</mesh><time>0.5</time></preview></defaults>";
  for (const auto& [name, claim] : claims) {
    files[name + ".frag"] =
        scene + painting(claim.declarations, fmt::format("{} ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)", claim.condition));
    entries += shader(name, {name + ".frag"}, claim.uniforms);
  }
  files["shaders.xml"] = manifest_of(entries);
  const Sandbox sandbox(files);
  sandbox.must("shadertool render -o out --size 16 --strict");
  for (const auto& claim : claims)
    EXPECT_THAT(color_at(picture_in(sandbox, "out/" + claim.first + ".png")), is_near({0, 255, 0})) << claim.first;
}

Claim claim_about(const AutoType& type) {
  if (type.name == "texture") {
    return {"uniform sampler3D u;",
            "textureSize(u, 0) == ivec3(32)",
            {automatic("u", "texture", "<texture>jitter_noise</texture>")}};
  }
  const Strings& values = expected.at(replace_all(type.name, "_array", ""));
  Claim claim{fmt::format("uniform {} u[{}];", type.glsl_type, values.size()), "true"};
  for (size_t i = 0; i < values.size(); ++i) {
    claim.condition += fmt::format(" && SAME(u[{}], {})", i, values[i]);
    if (type.parameter == AutoParameter::index)
      claim.uniforms.push_back(automatic(fmt::format("u[{}]", i), type.name, tag("index", std::to_string(i))));
  }
  constexpr std::array parameters{"", "", "<size>3</size>", "<texture>clouds</texture>"};
  if (claim.uniforms.empty())
    claim.uniforms = {automatic("u", type.name, parameters.at(static_cast<size_t>(type.parameter)))};
  return claim;
}

TEST(Scene, GivesEveryAutoTypeItsValue) {
  std::map<std::string, Claim> claims;
  for (const AutoType& type : auto_types()) claims[std::string(type.name)] = claim_about(type);
  expect_claims(claims);
}

TEST(Scene, CloudsFollowTheObject) {
  render::Scene moved{.z_rotation = 0.5F, .cloud_scale = 2, .cloud_drift = {10, 20}};
  moved.world[3] = {4, 6, 0, 1};
  const auto near = [](double value) { return ::testing::DoubleNear(value, 1e-6); };
  EXPECT_THAT(render::auto_value("clouds_params", 0, moved), ElementsAre(near(0.438791), near(0.239713), 0.5, 12));
  EXPECT_THAT(render::auto_value("clouds_params", 1, moved), ElementsAre(near(-0.239713), near(0.438791), 0.5, 23));
}

TEST(Scene, FillsTheFixedFunctionState) {
  expect_claims({
      {"matrices",
       {"", "SAME(gl_ModelViewMatrix, V) && SAME(gl_ProjectionMatrix, P) && SAME(gl_NormalMatrix, mat3(V))"}},
      {"lights",
       {"",
        "SAME(gl_LightSource[0].position, V * vec4(-2, 4, 5, 1)) && SAME(gl_LightSource[1].diffuse, vec4(0.2, 0.25, "
        "0.35, 1)) && "
        "SAME(gl_LightSource[2].spotDirection, mat3(V) * -normalize(vec3(4, 2, 1))) && SAME(gl_LightModel.ambient.b, "
        "0.22)"}},
      {"material",
       {"", "SAME(gl_FrontMaterial.shininess, 32.0) && SAME(gl_FrontMaterial.diffuse, vec4(0.8, 0.6, 0.45, 1))"}},
      {"fog", {"", "SAME(gl_Fog.end, 4.0 * d) && SAME(gl_Fog.density, 0.2 / d) && SAME(gl_Fog.color.g, 0.6)"}},
  });
}

TEST(Scene, TakesConstantsOfEveryKindAndGuessesTheRest) {
  expect_claims({
      {"numbers",
       {"uniform ivec2 i; uniform uint k; uniform bvec2 b; uniform mat2x3 m;",
        "i == ivec2(-1, 2) && k == 4000000000u && b == bvec2(1, 0) && m[1] == vec3(4, 5, 6)",
        {uniform("i", "ivec2", "-1, 2"), uniform("k", "uint", "4000000000"), uniform("b", "bvec2", "true, 0"),
         uniform("m", "mat2x3", "1,2,3,4,5,6")}}},
      {"members",
       {"struct S { vec2 a[2]; }; uniform S s[2]; uniform float kept = 7.0;",
        "s[1].a[0] == vec2(1, 2) && s[1].a[1] == vec2(3, 4) && kept == 7.0",
        {uniform("s[1].a", "vec2", "1,2,3,4")}}},
      {"runtime",
       {"uniform mat4 u_MVP, viewProjection, whatever; uniform vec3 lightPos, viewPos; uniform float uTime;",
        "SAME(u_MVP, P * V) && SAME(viewProjection, P * V) && whatever == mat4(1) && lightPos == vec3(-2, 4, 5) && "
        "SAME(viewPos, eye) && uTime == t",
        {runtime("u_MVP", "mat4"), runtime("viewProjection", "mat4"), runtime("whatever", "mat4"),
         runtime("lightPos", "vec3"), runtime("viewPos", "vec3"), runtime("uTime", "float")}}},
      {"block",
       {"uniform B { float time; layout(row_major) mat4 view; vec2 resolution; } b;",
        "b.time == t && SAME(b.view, V) && b.resolution == vec2(16)"}},
  });
}

}  // namespace
}  // namespace shadertool::test
