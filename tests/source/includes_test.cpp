#include "base/text.hpp"
#include "lex/expression.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string paint = "vec4 paint() { return vec4(1.0); }\n";
const std::string calls_paint = painting("", "paint()");

TEST(Includes, AreFoundInOrder) {
  const std::string folders = "<include_dirs><dir>inc</dir></include_dirs>";
  expect_scenarios({
      {"quotes look beside first",
       program({{"a.frag", "#include \"p.glsl\"\n" + calls_paint}, {"p.glsl", paint}, {"inc/p.glsl", "oops"}}, {},
               folders)},
      {"brackets look in folders first",
       program({{"a.frag", "#include <p.glsl>\n" + calls_paint}, {"p.glsl", "oops"}, {"inc/p.glsl", paint}}, {},
               folders)},
      {"-I",
       program({{"a.frag", "#include <p.glsl>\n" + calls_paint}, {"inc/p.glsl", paint}}),
       {},
       "",
       "validate -I inc"},
      {"beside the includer", program({{"a.frag", "#include \"lib/b.glsl\"\n" + calls_paint},
                                       {"lib/b.glsl", "#include \"p.glsl\""},
                                       {"lib/p.glsl", paint}})},
      {"with the extension",
       program({{"a.frag", "#extension GL_GOOGLE_include_directive : require\n#include \"p.glsl\"\n" + calls_paint},
                {"p.glsl", paint}})},
      {"missing",
       program({{"a.frag", "#include \"pant.glsl\"\n" + calls_paint}, {"paint.glsl", paint}}),
       {"missing-file a.frag:1"},
       "did you mean 'paint.glsl'"},
      {"malformed", fragment("#include p.glsl\n" + white), {"glsl-compile a.frag:1"}},
  });
}

TEST(Includes, ObeyThePreprocessor) {
  const std::string twice = "#include \"p.glsl\"\n#include \"p.glsl\"\n" + calls_paint;
  expect_scenarios({
      {"dead branch",
       fragment("#define N 2\n#if N * 2 != 4 || defined(GL_ES) && __VERSION__ > 100\n#include \"no\"\n#endif\n" +
                white)},
      {"live else",
       fragment("#if 0\n#elif 1 - 1\n#else\n#include \"no\"\n#endif\n" + white),
       {"missing-file a.frag:4"}},
      {"only a compiler knows, dead", fragment("#ifdef GL_XYZ_none\n#include \"no\"\n#endif\n" + white)},
      {"only a compiler knows, live",
       fragment("#ifndef GL_XYZ_none\n#include \"no\"\n#endif\n" + white),
       {"glsl-compile a.frag:2"},
       "missing"},
      {"in a comment", fragment("/*\n#include \"no\"\n*/\n" + white)},
      {"guard",
       program({{"a.frag", twice}, {"p.glsl", "#ifndef P\n#define P\n#include \"p.glsl\"\n" + paint + "#endif"}})},
      {"pragma once", program({{"a.frag", "#ifndef GL_XYZ_none\n#include \"p.glsl\"\n#endif\n" + twice},
                               {"p.glsl", "#pragma once\n#include \"p.glsl\"\n" + paint}})},
      {"cycle", program({{"a.frag", twice}, {"p.glsl", "#include \"p.glsl\"\n"}}), {"limit-exceeded p.glsl:1"}, "64"},
  });
}

TEST(Includes, CountAGuardedHeaderOnce) {
  const auto often = [](const std::string& head, const std::string& tail, std::string includes = "") {
    for (int i = 0; i < 20; ++i) includes += "#include \"p.glsl\"\n";
    return program(
        {{"a.frag", includes + white}, {"p.glsl", head + "\n// " + std::string(1U << 20U, '.') + "\n" + tail}});
  };
  expect_scenarios({
      {"#pragma once", often("#pragma once", "")},
      {"#ifndef", often("// first\n#ifndef P\n#define P\n#if 1\n#else\n#endif", "#endif // P")},
      {"#if !defined", often("#if !defined(P)\n#define P 1", "#endif")},
      {"first included where only a compiler knows",
       often("#pragma once", "", "#ifdef GL_XYZ_none\n#include \"p.glsl\"\n#endif\n")},
      {"no guard", often("#ifndef P\n#define P\n#else", "#endif"), {"limit-exceeded a.frag:17"}},
      {"a guard that is taken back",
       program({{"a.frag", "#include \"p.glsl\"\n#undef P\n#include \"p.glsl\"\n" + white},
                {"p.glsl", "#ifndef P\n#define P\nfloat p;\n#endif"}}),
       {"glsl-compile p.glsl:3"}},
      {"code after the guard",
       program({{"a.frag", "#include \"p.glsl\"\n#include \"p.glsl\"\n" + white},
                {"p.glsl", "#ifndef P\n#define P\n#endif\nfloat p;"}}),
       {"glsl-compile p.glsl:4"}},
  });
}

TEST(AddedText, LeavesTheLineInAMacroAsItWas) {
  const std::string macros = "#define HERE __LINE__\n#define AT(line) (HERE == line ? 1 : -1)\n";
  expect_scenarios(
      {{"after an include and #line",
        program({{"a.frag",
                  "#version 330\n#include \"p.glsl\"\nfloat a[AT(3)];\n#line 50\n#if HERE != 50\n#error\n#endif\n"
                  "/* */ float b[AT(53)], c[max(AT(53),\n 1)];\nvoid main() {}"},
                 {"p.glsl", macros}})}});
}

TEST(AddedText, LeavesCaretsOnTheUsersLines) {
  const std::string stage =
      "<fragment_shader><prelude>p.glsl</prelude><defines><define>B=A</define></defines><file_name>a.glsl</"
      "file_name><epilogue>e.glsl</epilogue></fragment_shader>";
  const std::string xml = manifest_of(shader("s", {}, {}, stage + "<defines><define>A=1.0</define></defines>"));
  expect_scenarios({
      {"around",
       {{"shaders.xml", xml},
        {"p.glsl", "\nfloat p = one;"},
        {"a.glsl", "#version 120\n\nfloat a = B + two; // end"},
        {"e.glsl", painting("", "three")}},
       {"glsl-compile a.glsl:3", "glsl-compile e.glsl:2", "glsl-compile p.glsl:2"}},
      {"in and after an include",
       program({{"a.frag", "#include \"b.glsl\"\nfloat a = one;"}, {"b.glsl", "\n\nfloat b = two;"}}),
       {"glsl-compile a.frag:2", "glsl-compile b.glsl:3"},
       "included from here"},
      {"#line",
       fragment("#version 120\n#define N 900\n#line N 3\n#if __LINE__ != 901 || __FILE__ != 3\n#error\n#endif\nfloat a "
                "= oops;"),
       {"glsl-compile a.frag:7"}},
      {"#line and the driver",
       fragment("#line 50\nconst float a = abs(1.0);\n" + white),
       {"glsl-compile a.frag:2"},
       "only the driver"},
  });
}

TEST(Expression, FollowsPrecedenceAndKnowsWhatItDoesNot) {
  const auto evaluate = [](std::string_view text) {
    const auto words = split_words(text);
    return lex::evaluate_expressions(Strings(words.begin(), words.end()));
  };
  EXPECT_THAT(evaluate("1 + 2 * 3 << 1 == 14 ( 010 | 0x1 )"), ElementsAre(1, 9));
  EXPECT_THAT(evaluate("- 7 % 4 <= ~ 2"), ElementsAre(1));
  EXPECT_THAT(evaluate("0 && ? || ! 0"), ElementsAre(1));
  for (const char* text : {"1 && ?", "1 / 0", "( 1", "1 +", "1 << 40"}) EXPECT_THAT(evaluate(text), IsEmpty()) << text;
}

}  // namespace
}  // namespace shadertool::test
