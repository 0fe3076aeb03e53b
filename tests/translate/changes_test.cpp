#include "base/format.hpp"

#include "support/projects.hpp"

namespace shadertool::test {
namespace {

std::string to(std::string_view language) {
  return fmt::format("translate -o out --allow unset-uniform --allow unset-sampler --to {}", language);
}

/// With the declarations on line 2.
Files modern(std::string_view declarations, std::string_view color) {
  return fragment(fmt::format("#version 430\n{}\nout vec4 o;\nvoid main() {{ o = {}; }}\n", declarations, color));
}

const Strings on_line_2{"translate-changed a.frag:2"};

TEST(TranslateChanged, KeepsTheOrderThatDecidesLocations) {
  const Sandbox sandbox(program(
      {{"a.vert", "#version 330\nin vec4 pos; in vec2 uv; out vec2 t;\nvoid main() { t = uv; gl_Position = pos; }"},
       {"a.frag",
        "#version 330\nin vec2 t; out vec4 main_color; out vec4 glow;\nvoid main() { glow = t.xyxy; main_color = "
        "vec4(1); }"}}));
  sandbox.must(fmt::format("shadertool {} --strict && shadertool {} --strict", to("glsl330"), to("hlsl")));
  EXPECT_THAT(sandbox.read("out/s.vert"), HasSubstr("in vec4 pos;\nin vec2 uv;"));
  EXPECT_THAT(sandbox.read("out/s.frag"), HasSubstr("out vec4 main_color;\nout vec4 glow;"));
  const Json stages = Json::parse(sandbox.read("out/s.json"))["stages"];
  EXPECT_EQ(stages["vertex"]["attributes"]["uv"]["location"], 1);
  EXPECT_EQ(stages["fragment"]["outputs"]["main_color"]["location"], 0);
  EXPECT_EQ(stages["fragment"]["outputs"]["glow"]["location"], 1);
}

TEST(TranslateChanged, TellsOfBindingsLocationsAndValues) {
  const Files block = modern("layout(std140, binding = 2) uniform B { vec4 x; };", "x");
  const Files initialized = modern("uniform vec4 x = vec4(0.5);", "x");
  const std::string passes =
      "#version 430\nin vec4 p;\nlayout(location = 3) out vec4 c;\nvoid main() { gl_Position = c = p; }\n";
  Files linked = modern("layout(location = 3) in vec4 c;", "c");
  expect_scenarios({
      {"a block", block, on_line_2, "glUniformBlockBinding", to("essl300")},
      {"a block in a map", block, on_line_2, "in the translation, not 2", to("spirv")},
      {"a sampler", modern("layout(binding = 1) uniform sampler2D t;", "texture(t, vec2(0))"), on_line_2, "glUniform1i",
       to("glsl330")},
      {"the default binding",
       modern("layout(binding = 0) uniform sampler2D t;", "texture(t, vec2(0))"),
       {},
       "",
       to("glsl330")},
      {"an unused one", modern("layout(binding = 1) uniform sampler2D t;", "vec4(1)"), {}, "", to("glsl330")},
      {"a location", modern("layout(location = 4) uniform vec4 x;", "x"), on_line_2, "location = 4", to("glsl330")},
      {"an initializer", initialized, on_line_2, "initializer", to("essl300")},
      {"one that is kept", initialized, {}, "", to("glsl330")},
      {"members that are looked up", modern("uniform B { vec4 x; };", "x"), on_line_2, "'B.x'", to("glsl330")},
      {"a varying from elsewhere", linked, on_line_2, "location = 3", to("glsl330")},
      {"a varying within", program({{"a.vert", passes}, {"a.frag", linked["a.frag"]}}), {}, "", to("glsl330")},
      {"a slope", modern("in vec2 p; float slope() { return dFdy(p.y); }", "vec4(slope())"), on_line_2, "opposite sign",
       to("msl")},
      {"a slope in GLSL", modern("in vec2 p;", "vec4(dFdy(p.y))"), {}, "", to("glsl330")},
      {"a name like a temporary's", modern("uniform float _1;", "vec4(_1)"), on_line_2, "'user_1'", to("glsl330")},
      {"an old function",
       fragment(
           "#version 330\nuniform sampler2D texture; out vec4 o;\nvoid main() { o = texture2D(texture, vec2(0)); }"),
       {},
       "",
       to("hlsl")},
      {"the origin", modern("vec4 at() { return gl_FragCoord; }", "at()"), on_line_2, "from the top", to("hlsl")},
  });
}

TEST(TranslateChanged, TellsOfTheFixedFunction) {
  const auto vertex = [](std::string_view statement) {
    return fmt::format("attribute vec4 p;\nvoid main() {{ gl_Position = p;\n{} }}\n", statement);
  };
  const std::string colored = painting("", "gl_Color");
  expect_scenarios({
      {"state",
       program({{"a.vert", vertex("gl_FrontColor = gl_Color * gl_Fog.color;")}, {"a.frag", colored}}),
       {"translate-changed a.vert:3"},
       "'ff_Color' and 'ff_Fog'",
       to("glsl330")},
      {"two sides",
       program({{"a.vert", vertex("gl_FrontColor = p; gl_BackColor = -p;")}, {"a.frag", colored}}),
       {"translate-changed a.vert:3"},
       "TWO_SIDE",
       to("glsl330")},
      {"one side", program({{"a.vert", vertex("gl_FrontColor = p;")}, {"a.frag", colored}}), {}, "", to("glsl330")},
      {"no vertex stage", fragment(colored), on_line_2, "lighting", to("msl")},
      {"no fragment stage",
       program({{"a.vert", vertex("")}}),
       {"translate-changed shaders.xml:2"},
       "texturing",
       to("essl300")},
      {"points",
       program({{"a.vert", "#version 100\n" + vertex("gl_PointSize = 2.0;")}, {"a.frag", es100 + white}}),
       {"translate-changed a.vert:4"},
       "GL_PROGRAM_POINT_SIZE",
       to("glsl330")},
  });
}

TEST(TranslateChanged, RenamesOnlyWhatItMust) {
  const auto old = [](const std::string& declarations, std::string_view color) {
    return fragment(painting("\n" + declarations, color));
  };
  const Files step = old("uniform float step;", "vec4(step)");
  expect_scenarios({
      {"no keyword", old("uniform float noise;", "vec4(noise)"), {}, "", to("essl300")},
      {"a member",
       old("struct L { float distance; }; uniform L l;", "vec4(l.distance + distance(1.0, gl_FragCoord.x))"),
       {},
       "",
       to("essl300")},
      {"a function's name in ES", step, on_line_2, "'_step'", to("essl300")},
      {"the same on the desktop", step, {}, "", to("glsl330")},
      {"a function that is called", old("uniform sampler2D texture;", "texture2D(texture, vec2(0.0))"), on_line_2,
       "'_texture'", to("glsl330")},
      {"a new keyword", old("struct L { float smooth; }; uniform L l;", "vec4(l.smooth)"), on_line_2, "'_smooth'",
       to("glsl330")},
      {"a block",
       fragment("#version 330\nlayout(std140) uniform patch { vec4 x; };\nout vec4 o;\nvoid main() { o = x; }"),
       on_line_2, "'_patch'", to("essl300")},
      {"one that SPIRV-Cross misses", old("uniform float clamp;", "vec4(clamp)"), on_line_2, "'_clamp'", to("essl300")},
      {"a keyword for Vulkan",
       old("struct L { float textureCube; }; uniform L l;", "vec4(l.textureCube)"),
       {},
       "",
       to("spirv")},
      {"a map has the user's names", step, {}, "", to("msl")},
  });

  const Sandbox sandbox(program(
      {{"a.vert", "attribute vec4 p;\nuniform float _flat, noise;\nvoid main() { gl_Position = p * _flat * noise; }"},
       {"a.frag", painting("uniform float flat, noise;", "vec4(flat * noise)")}}));
  sandbox.must("shadertool " + to("essl300"));
  Strings names;
  const Json report = sandbox.run("report out/shaders.xml").json();
  for (const Json& uniform : report["programs"][0]["uniforms"]) names.push_back(uniform["name"]);
  EXPECT_THAT(names, ::testing::UnorderedElementsAre("_flat", "_flat2", "noise"));
}

}  // namespace
}  // namespace shadertool::test
