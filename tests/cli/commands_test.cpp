#include "base/format.hpp"

#include <regex>

#include "base/text.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

namespace fs = std::filesystem;

/// Each folder of tests/cases holds a project, and in expected.txt a command and its output.
TEST(Cases, GiveTheirExpectedOutput) {
  size_t count = 0;
  for (const auto& folder : fs::directory_iterator(fs::path(SOURCE_DIR) / "tests/cases")) {
    const Sandbox sandbox;
    sandbox.copy(folder.path());
    const std::string expected = sandbox.read("expected.txt");
    const std::string command = expected.substr(0, expected.find('\n'));
    EXPECT_EQ(command + "\n" + sandbox.shell(command.substr(2)).out, expected) << folder.path();
    ++count;
  }
  EXPECT_GT(count, 0U);
}

TEST(CommandLine, MisuseExitsWithTwoAndSaysWhy) {
  Files files = fragment(white);
  files["lib.glsl"] = files["empty/x"] = "";
  const Sandbox sandbox(files);
  for (const auto& [arguments, says] :
       Files{{"", "[OPTIONS]"},
             {"validate absent.xml", "cannot find"},
             {"validate empty", "no shaders.xml"},
             {"validate --nope", "--nope"},
             {"validate --allow unset-unifrom", "did you mean 'unset-uniform'"},
             {"validate --shard 3/2", "--shard"},
             {"validate -j 0", "-j"},
             {"validate --shader x", "no shader matches"},
             {"validate lib.glsl", "--stage"},
             {"validate --engine x", "unknown engine"},
             {"validate --target x", "gles2"},
             {"validate --glsl-version 300", "not a GLSL version"},
             {"validate -I absent", "not a folder"},
             {"validate >/dev/full", "cannot write"},
             {"report -o a.frag", "overwrite"},
             {"validate --depfile shaders.xml", "overwrite"},
             {"report -o a.frag/x", "cannot write"},
             {"render", "--output"},
             {"validate --update-baseline", "--baseline"},
             {"validate --baseline absent.json", "--update-baseline"},
             {"validate --baseline a.frag --update-baseline", "overwrite"},
             {"validate --baseline empty --update-baseline", "no file"},
             {"validate --deny partial-array --allow partial-array", "both name"},
             {"validate --staged", "not in a git work tree"},
             {"validate --staged --watch", "excludes"},
             {"validate --stdin empty", "is a folder"},
             {"validate shaders.xml --stdin lib.glsl", "nothing that was checked reads"},
             {"diff", "REVISION"},
             {"lsp absent.xml", "cannot find"},
             {"explain x", "unknown rule"}}) {
    const Ran ran = sandbox.shell("shadertool " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(says)) << arguments;
    EXPECT_EQ(ran.out, "");
  }
}

TEST(CommandLine, ChoosesWhatToCheck) {
  const Files two{
      {"gfx/shaders.xml", manifest_of(shader("3d/wall", {"a.frag"}) +
                                      shader("sky", {"b.frag"}, {}, "<defines><define>C=gl_Color</define></defines>"))},
      {"gfx/a.frag", painting("", "oops")},
      {"gfx/b.frag", painting("", "C")},
      {"lib.glsl", "vec4 f() { return gl_Vertex; }"}};
  expect_scenarios({
      {"a folder", two, {"glsl-compile gfx/a.frag:2", "unlisted-file lib.glsl:1"}, "", "validate ."},
      {"a glob", two, {}, "", "validate gfx --shader 's*'"},
      {"reached both ways",
       two,
       {"glsl-compile gfx/a.frag:2"},
       "3d/wall",
       "validate gfx/a.frag ./gfx/b.frag gfx gfx/shaders.xml"},
      {"loose", two, {"glsl-compile gfx/b.frag:2"}, "", "validate --stage frag gfx/b.frag"},
      {"loose with a define", two, {}, "", "validate -DC=gl_Color --stage frag gfx/b.frag"},
      {"loose with a stage", two, {"glsl-compile lib.glsl:1"}, "", "validate --stage frag lib.glsl"},
      {"allowed", fragment(tinted), {}, "", "validate --allow unset-uniform"},
  });
  const Sandbox warns(fragment("uniform vec4 tint;" + white, {red_tint}));
  EXPECT_EQ(warns.run().status, 0);
  EXPECT_EQ(warns.run("validate --strict").status, 1);
}

TEST(CommandLine, ShardsPartitionTheShaders) {
  std::string entries;
  for (int i = 0; i < 7; ++i) entries += shader(std::to_string(i), {"a.frag"});
  const Sandbox sandbox({{"shaders.xml", manifest_of(entries)}, {"a.frag", tinted}});
  Json shards;
  for (int i = 1; i <= 3; ++i)
    shards.push_back(sandbox.run(fmt::format("validate --shard {}/3", i)).json()["diagnostics"][0]["shaders"]);
  EXPECT_EQ(shards, Json::parse(R"([["0", "3", "6"], ["1", "4"], ["2", "5"]])"));
}

TEST(Docs, ShowRealOutput) {
  const Sandbox sandbox;
  EXPECT_THAT(read_source("README.md"),
              HasSubstr("$ shadertool validate shaders.xml\n" +
                        sandbox.shell("cd $SOURCE/docs/broken; shadertool validate shaders.xml").out + "```"));
  EXPECT_EQ(read_source("docs/rules.md"), sandbox.shell("shadertool explain --markdown").out);
  EXPECT_THAT(sandbox.shell("shadertool explain sampler-unit").out, HasSubstr("Fix: Give each sampler its own unit."));
  sandbox.must("shadertool validate --strict --require-driver $SOURCE/samples/shaders.xml");
}

TEST(Docs, NameEveryOption) {
  const std::string help =
      Sandbox()
          .shell(
              "for c in validate report render init translate header diff lsp explain; do shadertool $c --help; done")
          .out;
  const std::string man_page = replace_all(read_source("docs/shadertool.1"), "\\-", "-");
  const std::regex option("--[a-z-]+");
  for (std::sregex_iterator match(help.begin(), help.end(), option), end; match != end; ++match) {
    EXPECT_TRUE(contains(read_source("docs/commands.md"), match->str()) && contains(man_page, match->str()))
        << match->str();
  }
}

}  // namespace
}  // namespace shadertool::test
