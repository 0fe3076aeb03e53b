#include "base/format.hpp"
#include "base/text.hpp"
#include "support/applications.hpp"

namespace shadertool::test {
namespace {

const std::string update = "shadertool validate --baseline known.json --update-baseline";
const std::string with_baseline = "validate --baseline known.json --strict";

Files three_warnings() {
  return {{"shaders.xml", manifest_of(shader("a", {"a.frag"}) + shader("b", {"b.frag"}) + shader("c", {"c.frag"}))},
          {"a.frag", reads_unset},
          {"b.frag", reads_unset},
          {"c.frag", reads_unset}};
}

size_t count_stale(const Ran& ran) { return ran.json()["baseline"]["stale"].size(); }

TEST(Baseline, SurvivesWhatLeavesTheFaultAsItIs) {
  const Sandbox sandbox(with(three_warnings(), {{"c.frag", "#include \"lib/gone.glsl\"\n" + white}}));
  sandbox.must(update);
  EXPECT_EQ(Json::parse(sandbox.read("known.json"))["shadertool_baseline"], 1);
  sandbox.write(
      {{"a.frag", "// Moved.\r\n\r\nvoid main() {\r\n\tfloat a;\r\n\tgl_FragColor=vec4( a ); // Known.\r\n}\r\n"}});
  sandbox.must(R"(sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' known.json; cp -r . ../elsewhere)");
  for (const std::string& command :
       {"shadertool " + with_baseline, "shadertool " + with_baseline + " --no-driver",
        std::string(
            "cd ..; shadertool validate elsewhere/shaders.xml --baseline $PWD/elsewhere/known.json --strict")}) {
    const Ran ran = sandbox.shell(command + " --format json");
    EXPECT_EQ(ran.status, 0) << command << ran.out;
    EXPECT_EQ(ran.json()["baseline"], Json::parse(R"({"hidden": 3, "unchecked": ["c"], "stale": []})")) << command;
  }
}

TEST(Baseline, HidesNothingNew) {
  const auto after = [](const Files& before, const Files& change) {
    const Sandbox sandbox(before);
    sandbox.must(update);
    sandbox.write(change);
    return sandbox.run(with_baseline).findings();
  };
  const std::string twice = "void main() {\n{ float a; gl_FragColor = vec4(a); }\n";
  EXPECT_EQ(after(fragment(twice + "}"), {{"a.frag", twice + twice.substr(14) + "}"}}),
            Strings{"uninitialized-read a.frag:3"});
  EXPECT_EQ(after(fragment(tinted), {{"shaders.xml", manifest_of(shader("s", {"a.frag"}) + shader("t", {"a.frag"}))}}),
            Strings{"unset-uniform a.frag:1"});
  const std::string two = "uniform vec4 p, q;\nvoid main() { gl_FragColor = p\n";
  EXPECT_EQ(after(fragment(two + ";}"), {{"a.frag", replace_all(two, "= p", "= q") + ";}"}}),
            Strings{"unset-uniform a.frag:1"});

  std::string calls;
  for (int i = 0; i < 30; ++i) calls += fmt::format("void f{0}() {{ glGetUniformLocation(p, \"unknown{0}\"); }}\n", i);
  EXPECT_EQ(after(game("g.c", calls, white, {}), {{"g.c", calls + "void g() { glGetUniformLocation(p, \"fresh\"); }"}}),
            Strings{"app-unknown-name g.c:31"});
}

TEST(Baseline, NeverRecordsABrokenManifestNorLosesEntriesToOne) {
  const Sandbox sandbox(three_warnings());
  sandbox.must(update);
  const std::string recorded = sandbox.read("known.json");
  sandbox.write({{"shaders.xml", "<shaders>"}});
  EXPECT_EQ(sandbox.shell(update).status, 1);
  EXPECT_EQ(sandbox.read("known.json"), recorded);
}

TEST(Baseline, IsNoSourceOfTheApplication) {
  const Sandbox sandbox(with(fragment(tinted, {runtime("tint", "vec4")}, sources(".")), {{"main.c", "int main() {}"}}));
  sandbox.must(update);
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-unset-uniform a.frag:1"));
}

TEST(Baseline, TellsStaleEntriesOnlyWhereTheRunCanKnow) {
  const Sandbox sandbox(three_warnings());
  sandbox.must(update);
  const std::string recorded = sandbox.read("known.json");
  for (const char* part : {" --shader a", " --shard 2/2", " a.frag"}) {
    EXPECT_EQ(count_stale(sandbox.run(with_baseline + part)), 0U) << part;
    sandbox.must(update + part);
    EXPECT_EQ(sandbox.read("known.json"), recorded) << part;
  }
  sandbox.write({{"a.frag", white}, {"b.frag", "oops"}});
  const Ran ran = sandbox.run(with_baseline);
  ASSERT_EQ(count_stale(ran), 1U);
  EXPECT_EQ(ran.json()["baseline"]["stale"][0]["file"], "a.frag");
  sandbox.write({{"b.frag", reads_unset}});
  EXPECT_THAT(sandbox.shell("shadertool " + with_baseline).out, HasSubstr("1 baseline entry is stale, in 'a.frag'"));
  EXPECT_THAT(sandbox.shell(update).err, HasSubstr("0 new, 1 removed"));
  EXPECT_EQ(count_stale(sandbox.run(with_baseline)), 0U);
}

TEST(Baseline, MergesInGitOrIsMendedByAnUpdate) {
  const Sandbox sandbox(three_warnings());
  sandbox.must(update + "; " + commit_all + "; git checkout -qb other");
  sandbox.write({{"a.frag", white}});
  sandbox.must(update + "; git commit -qam a; git checkout -q main");
  sandbox.write({{"b.frag", white}});
  sandbox.must(update + "; git commit -qam b; git merge -q --no-edit other");
  EXPECT_EQ(sandbox.run(with_baseline).json()["baseline"],
            Json::parse(R"({"hidden": 1, "unchecked": [], "stale": []})"));

  const std::string merged = sandbox.read("known.json");
  sandbox.must(R"(sed -i '/uninit/{s/.*/<<<<<<< ours\n&\n=======\n&\n>>>>>>> theirs/}' known.json)");
  EXPECT_THAT(sandbox.run(with_baseline).err, HasSubstr("line 5 has a merge conflict"));
  sandbox.must(update);
  EXPECT_EQ(sandbox.read("known.json"), merged);
}

TEST(Baseline, ReplacesNoOtherFile) {
  for (const std::string text : {R"({"name": "game"})", "notes", R"({"shadertool_baseline": 2})"}) {
    const Sandbox sandbox(with(three_warnings(), {{"known.json", text}}));
    EXPECT_EQ(sandbox.shell(update).status, 2) << text;
    EXPECT_EQ(sandbox.read("known.json"), text);
  }
}

TEST(Baseline, OpensTheFirstFormat) {
  const std::string stored = R"json({"shadertool_baseline": 1, "findings": [
{"file": "a.frag"},
  {"file": "a.frag", "rule": "unset-uniform", "shader": "s", "message": "'tint' in other words", "code": "uniform vec4 tint;"},
{}]})json";
  EXPECT_EQ(Sandbox(with(fragment(tinted), {{"known.json", stored}})).run(with_baseline).json()["baseline"]["hidden"],
            1);
}

TEST(Deny, MakesOneWarningAnError) {
  const Sandbox sandbox(fragment("uniform vec4 tint;\n" + reads_unset, {red_tint}));
  const Ran ran = sandbox.run("validate --deny inactive-uniform");
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.json()["diagnostics"][0]["severity"], "warning");
  EXPECT_EQ(ran.json()["diagnostics"][1]["severity"], "error");
  EXPECT_THAT(sandbox.shell("shadertool validate --deny inactive-uniform --format junit").out,
              HasSubstr("type=\"inactive-uniform\""));
  EXPECT_EQ(sandbox.run("validate --deny partial-array").status, 0);
  sandbox.must(update + " --deny inactive-uniform");
}

TEST(TextOutput, EndsWithCountsWhenItIsLong) {
  Files files = fragment(tinted);
  std::string entries = shader("s", {"a.frag"});
  for (int i = 0; i < 9; ++i) {
    EXPECT_THAT(Sandbox(files).shell("shadertool validate --no-driver").out,
                Not(HasSubstr(" 1 error   unset-uniform")));
    files[fmt::format("{}.frag", i)] = reads_unset;
    files["shaders.xml"] = manifest_of(entries += shader(std::to_string(i), {fmt::format("{}.frag", i)}));
  }
  EXPECT_THAT(Sandbox(files).shell("shadertool validate").out,
              ::testing::EndsWith("\n     1 error   unset-uniform\n     9 warning uninitialized-read\n\n1 error and 9 "
                                  "warnings in 10 shaders\n"));
}

}  // namespace
}  // namespace shadertool::test
