#include "files/file_names.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

TEST(FileNames, AreSafeDistinctAndIndependentOfEachOther) {
  const Strings stems = files::safe_stems({"wall", "../../up", "3d/wall", "3D wall", "con", "日本", "wall"});
  EXPECT_EQ(stems[0], "wall");
  EXPECT_EQ(std::set(stems.begin(), stems.end()).size(), stems.size());
  for (const std::string& stem : stems) EXPECT_THAT(stem, ::testing::MatchesRegex("[a-z0-9][a-z0-9_-]{3,}"));
  EXPECT_EQ(files::safe_stems({"3D wall"})[0], stems[3]);
}

TEST(Project, NamesWhatIsMissing) {
  const std::string xml = manifest_of(shader("s", {"glsl/wall.frag"}));
  expect_scenarios({
      {"case of a file",
       {{"shaders.xml", xml}, {"glsl/Wall.frag", white}},
       {"missing-file shaders.xml:3"},
       "did you mean 'glsl/Wall.frag'"},
      {"case of a folder",
       {{"shaders.xml", xml}, {"GLSL/wall.frag", white}},
       {"missing-file shaders.xml:3"},
       "did you mean 'GLSL/wall.frag'"},
      {"a folder",
       {{"shaders.xml", xml}, {"glsl/wall.frag/x", ""}},
       {"missing-file shaders.xml:3"},
       "not a regular file"},
      {"a preview's image",
       fragment(white, {}, "<preview><mesh>teapot.obj</mesh></preview>"),
       {"missing-file shaders.xml:3"}},
  });
}

TEST(Project, ReadsNothingOutside) {
  const Sandbox sandbox({{"../secret.frag", "hunter2\n"},
                         {".git/config.frag", "hunter2\n"},
                         {"inc.frag", "#include \"../secret.frag\"\n"}});
  sandbox.must("ln -s ../secret.frag link.frag; ln -s .. up; mkfifo pipe.frag");
  for (const auto& [file, finding] : Files{{"../secret.frag", "outside-project shaders.xml:3"},
                                           {"link.frag", "outside-project shaders.xml:3"},
                                           {"up/secret.frag", "outside-project shaders.xml:3"},
                                           {".git/config.frag", "outside-project shaders.xml:3"},
                                           {"inc.frag", "outside-project inc.frag:1"},
                                           {"pipe.frag", "missing-file shaders.xml:3"}}) {
    sandbox.write({{"shaders.xml", manifest_of(shader("s", {file}))}});
    EXPECT_THAT(sandbox.run().findings(), ElementsAre(finding)) << file;
    EXPECT_THAT(sandbox.shell("shadertool validate").out, Not(HasSubstr("hunter2")));
  }
}

TEST(Project, TakesInTheWorkTreeAndRoots) {
  const Sandbox sandbox({{"gfx/shaders.xml", manifest_of(shader("s", {"../lib/a.frag"}))}, {"lib/a.frag", white}});
  EXPECT_EQ(sandbox.shell("cd gfx; shadertool validate").status, 1);
  sandbox.must("cd gfx; shadertool validate --root ../lib");
  sandbox.must("mkdir .git; cd gfx; shadertool validate");
}

TEST(Project, RefusesWhatIsTooLarge) {
  const Sandbox sandbox(fragment(""));
  sandbox.must("truncate -s 17M a.frag");
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("limit-exceeded shaders.xml:3"));
  sandbox.must("truncate -s 65M shaders.xml");
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("limit-exceeded shaders.xml:1"));
}

}  // namespace
}  // namespace shadertool::test
