#include "base/text.hpp"
#include "heuristics/stage_names.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

std::string language_of(const Files& files) { return Sandbox(files).run("report").json()["programs"][0]["language"]; }

TEST(Unversioned, TakesTheFirstRuleThatApplies) {
  const std::string es = "precision mediump float;\n" + white;
  EXPECT_EQ(language_of(fragment(es, {}, "<glsl_version>130</glsl_version><engine>codea</engine>")), "130");
  EXPECT_EQ(language_of(fragment(white, {}, "<engine>codea</engine><targets><target>gl2.1</target></targets>")), "100");
  EXPECT_EQ(language_of(fragment(es, {}, "<targets><target>gl3.3</target></targets>")), "110");
  EXPECT_EQ(language_of(program({{"a.vert", "#version 100\nvoid main() {}"}, {"a.frag", white}})), "100");
  EXPECT_EQ(language_of(fragment("#ifdef GL_ES\n#endif\n" + painting("", "gl_Color"))), "110");
  EXPECT_EQ(language_of(fragment(es)), "100");
  EXPECT_EQ(language_of(program({{"a.frag", "#include \"b.glsl\"\n"}, {"b.glsl", es}})), "100");
  EXPECT_EQ(language_of(fragment("// precision\n" + white)), "110");
}

TEST(Unversioned, SaysSoInAnError) {
  expect_scenarios({
      {"no better one",
       fragment(painting("", "oops")),
       {"glsl-compile a.frag:2"},
       "checked as GLSL 1.10, since nothing"},
      {"1.20", fragment(painting("", "vec4(0.5) * 2")), {"glsl-compile a.frag:2"}, "<glsl_version>120</glsl_version>"},
      {"ES 3.00",
       fragment("precision highp float;\nout vec4 o;\nvoid main() { o = vec4(1); }"),
       {"glsl-compile a.frag:2"},
       "compiles as GLSL ES 3.00"},
  });
}

TEST(Version, MustBeRealAndFirst) {
  expect_scenarios({
      {"without es", fragment("#version 300\n" + white), {"glsl-compile a.frag:1"}, "did you mean '#version 300 es'"},
      {"with a point", fragment("#version 1.20\n" + white), {"glsl-compile a.frag:1"}, "did you mean '#version 120'"},
      {"after code", fragment("#define A\n#version 120\n" + white), {"glsl-compile a.frag:2"}, "must come first"},
      {"after a comment", fragment("// hello\n#version 120 // too\n" + white)},
      {"ES 3 after a comment",
       fragment("// hello\n#version 300 es\nvoid main() {}"),
       {"glsl-compile a.frag:2"},
       "very first line"},
      {"joined files", program({{"a.frag", es100}, {"b.frag", es100 + white}}), {"glsl-compile b.frag:1"}, "joined"},
  });
}

TEST(SourceBytes, AreReadAsADriverWould) {
  const std::string broken = "// b\xE9ton\n" + painting("", "oops");
  expect_scenarios({
      {"CRLF", fragment(replace_all(broken, "\n", "\r\n")), {"glsl-compile a.frag:3"}},
      {"CR", fragment(replace_all(broken, "\n", "\r")), {"glsl-compile a.frag:3"}},
      {"BOM", fragment("\xEF\xBB\xBF#version 110\n" + tinted), {"source-encoding a.frag:1", "unset-uniform a.frag:2"}},
      {"UTF-16", fragment(std::string("v\0o\0i\0d\0", 8)), {"source-encoding a.frag:1"}, "UTF-16"},
      {"final NUL", fragment(white + '\0')},
      {"binary", fragment(std::string("\x03\x02\x23\x07\0\0\1", 7)), {"glsl-compile a.frag:1"}, "SPIR-V"},
  });
}

TEST(ForeignText, GetsOneFindingThatNamesIt) {
  expect_scenarios({
      {"ARB",
       fragment("!!ARBfp1.0\n# comment\nMOV result.color, 1;\nEND\n"),
       {"glsl-compile a.frag:1"},
       "ARB assembly"},
      {"HLSL", fragment("float4 tint;\nfloat4 main() : SV_Target { return tint; }"), {"glsl-compile a.frag:2"}, "HLSL"},
      {"template", fragment(painting("", "{% color %}")), {"glsl-compile a.frag:2"}, "template"},
      {"Vulkan",
       fragment("#version 450\nlayout(push_constant) uniform P { vec4 c; };\nvoid main() {}"),
       {"glsl-compile a.frag:2"},
       "Vulkan"},
      {"Vulkan in a dead branch",
       fragment("#ifdef VULKAN\nlayout(set = 1)\n#endif\n" + painting("", "oops")),
       {"glsl-compile a.frag:5"},
       "'oops'"},
  });
}

TEST(StageNames, ComeFromExtensionsAndWords) {
  for (const auto& [name, stage] : std::map<std::string, Stage>{{"wall.vert", Stage::vertex},
                                                                {"wall_vs.glsl", Stage::vertex},
                                                                {"wall.vert.glsl", Stage::vertex},
                                                                {"fs_wall.glsl", Stage::fragment},
                                                                {"wallFragmentShader", Stage::fragment},
                                                                {"wall.FSH", Stage::fragment},
                                                                {"wall.gs", Stage::geometry},
                                                                {"wall.tesc", Stage::tess_control},
                                                                {"wall.tese", Stage::tess_evaluation},
                                                                {"wall.comp", Stage::compute}}) {
    const auto found = heuristics::stage_from_name(name);
    EXPECT_TRUE(found && found->stage == stage && found->stem == "wall") << name;
  }
  EXPECT_EQ(heuristics::stage_from_name("vertex_lighting.frag")->stage, Stage::fragment);
  EXPECT_FALSE(heuristics::stage_from_name("canvas.glsl"));
}

}  // namespace
}  // namespace shadertool::test
