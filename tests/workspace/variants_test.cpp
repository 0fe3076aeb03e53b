#include "base/format.hpp"

#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string variant_options = "<variants><option>FOG</option><option>Q=1|2|3</option></variants>";

Files broken_if(const std::string& condition) {
  return fragment("#if " + condition + "\nfloat x = oops;\n#endif\n" + white, {}, variant_options);
}

TEST(Variants, AFaultIsToldOnceWithItsCause) {
  const Strings once{"glsl-compile a.frag:2"};
  expect_scenarios({
      {"one", broken_if("defined FOG && Q == 3"), once, "only with FOG and Q=3"},
      {"an option does not matter", broken_if("Q > 1"), once, "only with Q=2|3\""},
      {"undefined", broken_if("!defined FOG"), once, "only with no FOG"},
      {"no product", broken_if("defined FOG || Q == 3"), once, "in 4 of 6 variants"},
  });
}

TEST(Variants, HaveEachKindOfChoice) {
  const auto count = [](const std::string& inner) {
    return Sandbox(fragment(white, {}, tag("variants", inner))).run("report").json()["programs"].size();
  };
  const std::string lights = "<one_of><define>SUN</define><define>LAMP=2</define></one_of>";
  EXPECT_EQ(count("<option>FOG</option>" + lights), 4U);
  EXPECT_EQ(count("<option>FOG</option>" + lights + "<never>SUN !FOG</never>"), 3U);
  EXPECT_EQ(count("<placeholder>@q=1|2|3</placeholder><glsl_version>110|120</glsl_version><never>@q=2 110</never>"),
            5U);
  const auto failing = [](const std::string& condition, const std::string& inner) {
    return fragment("#if " + condition + "\nfloat x = oops;\n#endif\n" + white, {}, tag("variants", inner));
  };
  const Strings once{"glsl-compile a.frag:2"};
  expect_scenarios({
      {"exactly one", failing("defined SUN == defined LAMP", lights)},
      {"one of", failing("defined SUN", lights), once, "only with SUN"},
      {"a placeholder", failing("@q == 2", "<placeholder>@q=1|2</placeholder>"), once, "only with @q=2"},
      {"a language", failing("__VERSION__ == 120", "<glsl_version>110|120</glsl_version>"), once, "120"},
      {"a misspelt never",
       failing("0", lights + "<never>SUNN</never>"),
       {"schema shaders.xml:3"},
       "did you mean 'SUN'"},
      {"nothing left",
       failing("0", lights + "<never>SUN</never><never>LAMP</never>"),
       {"schema shaders.xml:3"},
       "no variant"},
      {"any sampler",
       fragment("#version 130\nuniform sampler@kind t;\n" + painting("", "texture(t, vec3(0.5))"),
                {runtime("t", "sampler")}, "<variants><placeholder>@kind=3D|Cube</placeholder></variants>")},
      {"no sampler", fragment(tinted, {runtime("tint", "sampler")}), {"uniform-type shaders.xml:5"}},
  });
}

TEST(Variants, InPairsStillNameTheFewestChoices) {
  std::string options = "<cover>pairs</cover>";
  for (int i = 0; i < 30; ++i) options += tag("option", fmt::format("O{}", i));
  const Files files =
      fragment("#if defined O3 && !defined O17\nfloat x = oops;\n#endif\n" + white, {}, tag("variants", options));
  expect_scenarios({{"two of thirty", files, {"glsl-compile a.frag:2"}, "only with O3 and no O17\""}});
}

TEST(Variants, AreCrossCheckedTogether) {
  const std::string sometimes = "#ifdef FOG\n" + tinted + "#else\n" + white + "#endif\n";
  std::string thirteen;
  for (int i = 0; i < 13; ++i) thirteen += tag("option", fmt::format("O{}", i));
  expect_scenarios({
      {"declared in some", fragment(sometimes, {red_tint}, variant_options)},
      {"unset in some", fragment(sometimes, {}, variant_options), {"unset-uniform a.frag:2"}, "only with FOG"},
      {"declared in none", fragment(white, {red_tint}, variant_options), {"unknown-uniform shaders.xml:5"}},
      {"perhaps in one that fails",
       fragment("#ifdef FOG\noops\n#endif\n" + white, {red_tint}, variant_options),
       {"glsl-compile a.frag:2"}},
      {"too many", fragment(white, {}, tag("variants", thirteen)), {"limit-exceeded shaders.xml:3"}, "4096"},
  });
  const Json programs = Sandbox(fragment(white, {}, variant_options)).run("report").json()["programs"];
  ASSERT_EQ(programs.size(), 6U);
  EXPECT_EQ(programs[0]["defines"], Json({{"Q", "1"}}));
  EXPECT_EQ(programs[5]["defines"], Json({{"FOG", "1"}, {"Q", "3"}}));
}

TEST(Engines, SetAndAddWhatTheyDo) {
  const std::string both =
      "#pragma parameter GAIN \"Gain\" 0.5 0.0 1.0 0.1\n#if defined(VERTEX)\nattribute vec4 VertexCoord; uniform mat4 "
      "MVPMatrix;\n"
      "void main() { gl_Position = MVPMatrix * VertexCoord; }\n#elif defined(FRAGMENT) && "
      "defined(PARAMETER_UNIFORM)\n" +
      painting("uniform float GAIN; uniform int FrameCount;", "vec4(GAIN * float(FrameCount))") + "#endif\n";
  const std::string own =
      "<engine><glsl_version>120</glsl_version><fragment_shader><prelude>uniform vec4 "
      "tint;</prelude></fragment_shader>\n"
      "<uniforms><uniform><name>tint</name><type>vec4</type></uniform></uniforms></engine>";
  expect_scenarios({
      {"codea", fragment(painting("uniform lowp sampler2D texture;", "texture2D(texture, vec2(0.0))"), {},
                         "<engine>codea</engine>")},
      {"cocos2d-2.0", program({{"a.vert", "uniform mat4 u_MVPMatrix;\nvoid main() { gl_Position = u_MVPMatrix[0]; }"}},
                              {}, "<engine>cocos2d-2.0</engine>")},
      {"cocos2d-2.1", program({{"a.vert", "void main() { gl_Position = CC_MVPMatrix * CC_Time; }"},
                               {"a.frag", painting("", "CC_Random01")}},
                              {}, "<engine>cocos2d-2.1</engine>")},
      {"glslviewer",
       fragment(painting("uniform vec3 u_resolution;", "u_resolution.xyzz")),
       {"uniform-type a.frag:1"},
       "glslviewer sets it as vec2",
       "validate --engine glslviewer"},
      {"shadertoy", fragment("void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * iTime; }", {},
                             "<engine>shadertoy</engine>")},
      {"shadertoy without mainImage",
       fragment("float x;", {}, "<engine>shadertoy</engine>"),
       {"glsl-compile shaders.xml:3"},
       "the engine shadertoy adds"},
      {"raylib",
       fragment("#version 330\nuniform vec4 colDiffuse, own;\nout vec4 o;\nvoid main() { o = colDiffuse * own; }", {},
                "<engine>raylib</engine>"),
       {"unset-uniform a.frag:2"},
       "'own'"},
      {"libretro", program({{"a.vert", both}, {"a.frag", both}}, {}, "<engine>libretro</engine>")},
      {"libretro, loose", {{"a.glsl", both}}, {}, "", "validate a.glsl --engine libretro"},
      {"own file", program({{"a.frag", painting("", "tint * 2")}, {"mine.xml", own}}, {}, "<engine>mine.xml</engine>")},
      {"own file at fault",
       program({{"a.frag", white}, {"mine.xml", "<engine>\n<unifroms/></engine>"}}, {}, "<engine>mine.xml</engine>"),
       {"schema mine.xml:2"},
       "<uniforms>"},
  });
}

}  // namespace
}  // namespace shadertool::test
