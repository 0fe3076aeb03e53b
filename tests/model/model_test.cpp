#include "heuristics/meanings.hpp"
#include "model/basic_type.hpp"
#include "model/target.hpp"
#include "model/uniform_path.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {
namespace {

TEST(Language, ReadsOnlyRealVersions) {
  for (const char* directive : {"100", "110", "300 es", "330", "330 core", "460 compatibility"}) {
    EXPECT_EQ(parse_language(directive).value().directive(), directive);
  }
  for (const char* directive : {"", "300", "100 es", "120 core", "330 es", "470", "1.20"})
    EXPECT_FALSE(parse_language(directive)) << directive;
}

TEST(BasicType, KnowsShapesAndSynonyms) {
  EXPECT_EQ(parse_basic_type("mat2x3")->columns, 2U);
  EXPECT_EQ(parse_basic_type("mat2x3")->rows, 3U);
  EXPECT_EQ(canonical_type_name("dmat3x3"), "dmat3");
  EXPECT_EQ(canonical_type_name("codeler2DRectShadow"), "sampler2DRectShadow");
  EXPECT_FALSE(parse_basic_type("imat2"));
}

TEST(UniformPath, WalksOnlyTheLeavesThatOverlap) {
  const Type light{"Light", {3}, Precision::none, {{"color", {"vec3"}}, {"weights", {"float", {2}}}}};
  Strings leaves;
  for_each_leaf("l", light, parse_path("l[].weights[1]"), [&](const Leaf& leaf) {
    leaves.push_back(spelling(leaf.path));
    return leaves.size() < 2;
  });
  EXPECT_THAT(leaves, ElementsAre("l[0].weights", "l[1].weights"));
  for (const char* text : {"", "a.", "a[", "a[x]", "a[1]b", "[0]"}) EXPECT_THAT(parse_path(text), IsEmpty()) << text;
}

TEST(Naming, ReadsAttributes) {
  using enum VertexData;
  const std::map<std::string, std::optional<VertexData>> names{
      {"position", position},    {"a_position", position},
      {"aPos", position},        {"vertexPosition_modelspace", position},
      {"VertexCoord", position}, {"vertexUV", texcoord},
      {"aTexCoords", texcoord},  {"vertexNormal", normal},
      {"aBitangent", bitangent}, {"vertexTangent", tangent},
      {"in_Color", color},       {"boneWeights", std::nullopt}};
  for (const auto& [name, data] : names) EXPECT_EQ(guess_vertex_data(name), data) << name;
}

TEST(Naming, CallsAnAutoTypePlainOnlyWithNameAndType) {
  EXPECT_EQ(plain_auto_type("u_MVPMatrix", "mat4"), "model_view_projection_matrix");
  EXPECT_EQ(plain_auto_type("uModelViewMatrix", "mat4"), "model_view_matrix");
  EXPECT_EQ(plain_auto_type("viewPos", "vec3"), "camera_position");
  EXPECT_EQ(plain_auto_type("u_time", "float"), "time");
  EXPECT_EQ(plain_auto_type("u_time", "vec2"), "");
  EXPECT_EQ(plain_auto_type("fadeTime", "float"), "");
  EXPECT_EQ(plain_auto_type("lightViewMatrix", "mat4"), "");
}

TEST(Target, AcceptsTheVersionsOfItsApi) {
  EXPECT_TRUE(find_target("gl2.1")->accepts({120}));
  EXPECT_FALSE(find_target("gl2.1")->accepts(essl_100));
  EXPECT_TRUE(find_target("gl4.1")->accepts(essl_100));
  EXPECT_FALSE(find_target("webgl2")->accepts({310, Profile::es}));
  EXPECT_FALSE(find_target("gles3")->accepts(glsl_110));
}

}  // namespace
}  // namespace shadertool::test
