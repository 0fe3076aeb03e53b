#include "base/format.hpp"

#include "support/projects.hpp"

namespace shadertool::test {
namespace {

/// Both GLSL forms validate and draw the same; the SPIR-V is valid, and the HLSL compiles.
void expect_translates(const Sandbox& sandbox) {
  sandbox.must("shadertool render -o before --size 64 --all-variants");
  for (const char* language : {"essl300", "glsl330", "msl", "hlsl", "spirv"})
    sandbox.must(fmt::format("shadertool translate --to {0} -o {0}", language));
  for (const char* language : {"essl300", "glsl330"})
    sandbox.must(fmt::format("shadertool render {}/shaders.xml --strict -o after --size 64 --check before", language));
  sandbox.must("for f in spirv/*.spv; do spirv-val --target-env vulkan1.0 $f || exit; done");
  sandbox.must(
      "for s in vert frag; do for f in hlsl/*.$s.hlsl; do glslangValidator -D -V -e main -S $s $f -o /dev/null || "
      "exit; done; done");
  sandbox.must("for f in msl/*.metal; do grep -q ' main0(' $f || exit; done");
}

TEST(Translate, TakesEverySample) {
  const Sandbox sandbox;
  sandbox.copy("samples");
  expect_translates(sandbox);
}

TEST(Translate, LowersTheFixedFunction) {
  const Sandbox sandbox(
      program({{"a.vert",
                "varying vec4 gl_TexCoord[2];\nvoid main() {\n  vec3 n = gl_NormalMatrix * gl_Normal;\n  gl_FrontColor "
                "= gl_FrontLightModelProduct.sceneColor;\n"
                "  for (int i = 0; i < 2; i++) gl_FrontColor += 3.0 * gl_FrontLightProduct[i].diffuse * dot(n, "
                "normalize(gl_LightSource[i].position.xyz));\n"
                "  gl_TexCoord[1] = gl_TextureMatrix[0] * gl_MultiTexCoord0;\n  gl_FogFragCoord = -(gl_ModelViewMatrix "
                "* gl_Vertex).z;\n  gl_Position = ftransform();\n}\n"},
               {"a.frag",
                "void main() { gl_FragData[0] = mix(gl_Fog.color, 0.5 * gl_Color + 0.3 * gl_TexCoord[1], (gl_Fog.end - "
                "gl_FogFragCoord) * gl_Fog.scale) * gl_DepthRange.diff; }"}}));
  expect_translates(sandbox);
  EXPECT_THAT(sandbox.read("glsl330/shaders.xml"), HasSubstr(automatic("ff_NormalMatrix", "normal_matrix")));
  EXPECT_THAT(sandbox.read("glsl330/shaders.xml"), HasSubstr(runtime("ff_LightSource[].position", "vec4")));
}

TEST(Translate, KeepsNamesAndValues) {
  const Sandbox sandbox(fragment(
      "#version 120\nuniform sampler2D texture, sampler;\nuniform bool flip;\nuniform vec2 shift = vec2(0.2, 0.1);\n"
      "vec4 fetch(vec2 at) { return texture2D(texture, at) * texture2D(sampler, at); }\n" +
          painting("", "fetch((flip ? gl_TexCoord[0].ts : gl_TexCoord[0].st) + shift)"),
      {automatic("texture", "texture", "<texture>diffuse</texture>"),
       automatic("sampler", "texture", "<texture>clouds</texture>"), uniform("flip", "bool", "true")}));
  expect_translates(sandbox);
  for (const char* text : {"uniform bool flip;", "vec4 fetch(vec2 at)"})
    EXPECT_THAT(sandbox.read("essl300/s.frag"), HasSubstr(text));
  const Json map = Json::parse(sandbox.read("spirv/s.json"));
  const Json& stage = map["stages"]["fragment"];
  const std::set<int> bindings{stage["textures"].at("texture")["binding"], stage["textures"].at("sampler")["binding"],
                               stage["blocks"].at("LooseUniforms")["binding"]};
  EXPECT_EQ(bindings.size(), 3U);
  EXPECT_EQ(stage["uniforms"].at("shift")["offset"].get<int>() % 8, 0);
  EXPECT_EQ(stage["uniforms"].at("flip")["binding"], stage["blocks"].at("LooseUniforms")["binding"]);
  EXPECT_EQ(map["initializers"]["shift"].size(), 2U);
}

TEST(Translate, MatchesModernInterfacesByName) {
  expect_translates(
      Sandbox(program({{"a.vert",
                        "#version 450\nuniform Uniforms { mat4 view, projection; };\nlayout(location = 0) in vec3 "
                        "pos;\nlayout(location = 3) out vec3 a;\nlayout(location = 0) out B { vec3 c; } b;\n"
                        "void main() { a = pos; b.c = -pos; gl_Position = projection * view * vec4(pos, 1); }"},
                       {"a.frag",
                        "#version 450\nlayout(binding = 1) uniform sampler2D t;\nlayout(location = 3) in vec3 "
                        "other;\nlayout(location = 0) in B { vec3 c; } d;\nout vec4 o;\n"
                        "void main() { o = texture(t, other.xy) + d.c.z * 0.2; }"}})));
}

TEST(Translate, RefusesWhatItCannotExpress) {
  const Files computes =
      program({{"a.comp", "#version 430\nlayout(local_size_x = 1) in;\nbuffer B { uint n; };\nvoid main() { n++; }"}});
  expect_scenarios({
      {"stage", computes, {"translate-failed a.comp:4"}, "compute shader", "translate --to glsl330 -o out"},
      {"the same elsewhere", computes, {}, "", "translate --to msl -o out"},
      {"sampler",
       fragment(painting("uniform sampler2DRect t;", "texture2DRect(t, vec2(1.0))"), {runtime("t", "sampler2DRect")}),
       {"translate-failed a.frag:1"},
       "",
       "translate --to essl300 -o out"},
      {"a name that it needs",
       fragment("#version 330\nuniform LooseUniforms { vec4 c; };\nvoid main() {}"),
       {"translate-failed a.frag:2"},
       "",
       "translate --to hlsl -o out"},
      {"clip planes",
       program({{"a.vert", "void main() {\n  gl_Position = gl_ClipVertex = gl_Vertex;\n}"}}),
       {"translate-failed a.vert:2"},
       "gl_ClipVertex",
       "translate --to spirv -o out"},
      {"newer function",
       fragment("#version 400\nin vec4 c;\nout vec4 o;\nvoid main() { o = interpolateAtCentroid(c); }"),
       {"translate-failed shaders.xml:2"},
       "interpolateAtCentroid",
       "translate --to glsl330 -o out"},
      {"invalid SPIR-V",
       program({{"a.vert",
                 "#version 120\nuniform vec4 a[2], b[2];\nuniform bool c;\nvoid main() { gl_Position = (c ? a : "
                 "b)[int(gl_Vertex.x)]; }"}}),
       {"translate-failed shaders.xml:2"},
       "invalid SPIR-V",
       "translate --to spirv -o out --allow unset-uniform"},
      {"a block that HLSL would pack otherwise",
       fragment("#version 330\nstruct I { float a; }; struct O { I i; float b; };\nlayout(std140) uniform B { O x; "
                "};\nout vec4 o;\nvoid main() { o = vec4(x.b); }"),
       {"translate-failed shaders.xml:2"},
       "'b' at byte 4 of its struct, not at 16",
       "translate --to hlsl -o out"},
      {"would be lost",
       fragment("#version 150\nlayout(origin_upper_left) in vec4 gl_FragCoord;\nout vec4 o;\nvoid main() { o = "
                "gl_FragCoord; }"),
       {"translate-failed shaders.xml:2"},
       "gl_FragCoord",
       "translate --to glsl330 -o out"},
  });
  const Sandbox sandbox(fragment(white));
  EXPECT_THAT(sandbox.run("translate --to glsl330 -o .").err, HasSubstr("would overwrite 'shaders.xml'"));
  EXPECT_FALSE(std::filesystem::exists(sandbox.path("s.frag")));
}

TEST(Translate, RenamesAVaryingWhoseNameTheNextStageUses) {
  expect_translates(Sandbox(program(
      {{"a.vert",
        "#version 410\nin vec4 pos;\nlayout(location = 0) out vec4 color;\nvoid main() { gl_Position = color = pos; }"},
       {"a.frag",
        "#version 410\nlayout(location = 0) in vec4 given;\nout vec4 color;\nvoid main() { color = given; }"}})));
}

TEST(Translate, PacksLooseStructsAsHlslDoes) {
  const Sandbox sandbox(
      fragment(painting("struct L { float k; vec3 color; vec2 a[2]; float b; mat3 m; }; uniform L l[2];",
                        "vec4(l[1].color * l[1].k, 1.0)"),
               {runtime("l[].k", "float"), runtime("l[].color", "vec3")}));
  expect_translates(sandbox);
  const Json uniforms = Json::parse(sandbox.read("hlsl/s.json"))["stages"]["fragment"]["uniforms"];
  for (const auto& [name, offset] :
       std::map<std::string, int>{{"l[0].color", 4}, {"l[0].a", 16}, {"l[0].b", 40}, {"l[0].m", 48}, {"l[1].k", 96}})
    EXPECT_EQ(uniforms.at(name)["offset"], uniforms.at("l[0].k")["offset"].get<int>() + offset) << name;
}

TEST(Translate, PacksAMemberIntoTheLastRegisterOfANestedStruct) {
  const Sandbox sandbox(fragment(
      painting("struct I { vec3 v; float w; float a; }; struct O { I i[2]; float b; vec2 c[2]; }; uniform O x[2];",
               "vec4(x[1].b)"),
      {runtime("x[].b", "float")}));
  expect_translates(sandbox);
  const Json uniforms = Json::parse(sandbox.read("hlsl/s.json"))["stages"]["fragment"]["uniforms"];
  for (const auto& [name, offset] :
       std::map<std::string, int>{{"x[0].i[1].a", 48}, {"x[0].b", 52}, {"x[0].c", 64}, {"x[1].b", 148}})
    EXPECT_EQ(uniforms.at(name)["offset"], uniforms.at("x[0].i[0].v")["offset"].get<int>() + offset) << name;
  EXPECT_EQ(uniforms.at("x[0].c")["size"], 24);
}

TEST(Translate, TakesAnArrayOfStructsWhoseMembersMoveToTheNextRegister) {
  const Sandbox sandbox(fragment(painting("struct L { vec3 at, color; float a, b; }; uniform L l[2];", "vec4(l[1].b)"),
                                 {runtime("l[].b", "float")}));
  expect_translates(sandbox);
  const Json uniforms = Json::parse(sandbox.read("hlsl/s.json"))["stages"]["fragment"]["uniforms"];
  EXPECT_EQ(uniforms.at("l[1].b")["offset"], uniforms.at("l[0].at")["offset"].get<int>() + 80);
}

TEST(Translate, SparesTheFilesOfShadersThatAreNotSelected) {
  const Sandbox sandbox({{"shaders.xml", manifest_of(shader("a", {"x.frag"}) + shader("b", {"out/a.frag"}))},
                         {"x.frag", white},
                         {"out/a.frag", white}});
  EXPECT_THAT(sandbox.run("translate --to glsl330 -o out --shader a").err, HasSubstr("would overwrite 'out/a.frag'"));
  EXPECT_EQ(sandbox.read("out/a.frag"), white);
}

}  // namespace
}  // namespace shadertool::test
