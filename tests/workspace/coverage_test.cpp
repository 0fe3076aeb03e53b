#include "support/projects.hpp"

namespace shadertool::test {
namespace {

TEST(Branches, ThatNoProgramCompilesAreCountedAndListed) {
  const std::string both = "#ifdef FOG\nfloat a;\n#else\nfloat b;\n#endif\n" + white;
  const auto listed = [](const std::string& name, const Files& files, const Strings& findings = {}) {
    return Scenario{name, files, findings, "", "validate --branches"};
  };
  Files shared{{"a.frag", both}};
  shared["shaders.xml"] =
      manifest_of(shader("s", {"a.frag"}) + shader("t", {"a.frag"}, {}, "<defines><define>FOG</define></defines>"));
  expect_scenarios({
      listed("the first", fragment(both), {"unbuilt-branch a.frag:1"}),
      listed("the second", fragment(both, {}, "<defines><define>FOG</define></defines>"), {"unbuilt-branch a.frag:3"}),
      listed("by variants", fragment(both, {}, "<variants><option>FOG</option></variants>")),
      listed("by two shaders", shared),
      listed("in an include", program({{"a.frag", "#include \"b.glsl\"\n"}, {"b.glsl", both}}),
             {"unbuilt-branch b.glsl:1"}),
      listed("a guard", fragment("#ifndef A_H\n#define A_H\n" + white + "#endif\n")),
      listed("switched off", fragment("#if 0\n#ifdef FOG\nfloat a;\n#endif\n#endif\n" + white)),
      listed("the language",
             fragment("#if __VERSION__ > 300\nfloat a;\n#endif\n#ifdef GL_ARB_none\nfloat b;\n#endif\n" + white)),
      {"not unasked", fragment(both)},
  });
  const Sandbox sandbox(fragment(both));
  EXPECT_EQ(sandbox.run("report").json()["unbuilt_branches"], 1);
  EXPECT_THAT(sandbox.shell("shadertool validate").out, HasSubstr("no program compiles 1 branch"));
}

TEST(UnlistedFiles, AreReportedForAFolder) {
  const auto beside = [](Files files, const std::string& defaults = "", const std::string& head = "") {
    files["a.frag"] = head + white;
    files["shaders.xml"] = manifest_of(tag("defaults", defaults) + shader("s", {"a.frag"}));
    return files;
  };
  const Files extra{{"old/b.frag", white}};
  expect_scenarios({
      {"new", beside(extra), {"unlisted-file old/b.frag:1"}, "init --update", "validate ."},
      {"only for a folder", beside(extra)},
      {"an ignored glob", beside(extra, "<ignore><path>old/**</path></ignore>"), {}, "", "validate ."},
      {"an ignored folder", beside(extra, "<ignore><path>old</path></ignore>"), {}, "", "validate ."},
      {"included in a dead branch",
       beside({{"b.glsl", "float b;"}}, "", "#if 0\n#include \"b.glsl\"\n#endif\n"),
       {},
       "",
       "validate ."},
      {"F#", beside({{"Game.fs", "module Game\nlet x = 1"}}), {}, "", "validate ."},
      {"of a shader that is not selected",
       {{"a.frag", white},
        {"b.frag", white},
        {"shaders.xml", manifest_of(shader("s", {"a.frag"}) + shader("t", {"b.frag"}))}},
       {},
       "",
       "validate . --shader s"},
  });
  const Sandbox sandbox(beside({{"old/b.frag", white}, {".gitignore", "old/\n"}}));
  sandbox.must("git init -q && shadertool validate --strict .");
}

}  // namespace
}  // namespace shadertool::test
