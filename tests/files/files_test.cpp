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

TEST(Project, TakesInTheSuperprojectOfASubmodule) {
  const Sandbox sandbox({{"mod/shaders.xml", manifest_of(shader("s", {"../lib/a.frag"}))}, {"lib/a.frag", white}});
  const std::string git = "git -c user.name=test -c user.email=test@localhost ";
  sandbox.must("git init -q . && cd mod && git init -q . && git add . && " + git + "commit -qm first");
  EXPECT_EQ(sandbox.shell("cd mod; shadertool validate").status, 1) << "a repository that only lies inside another";
  sandbox.must("git submodule add ./mod mod; cd mod; shadertool validate");
  sandbox.must("git submodule absorbgitdirs; test -f mod/.git; rm .gitmodules; cd mod; shadertool validate");
}

TEST(Project, GoesUpFromALinkAsTheSystemDoes) {
  const Sandbox sandbox({{"real/fx/shaders.xml", manifest_of(shader("a", {"a.frag"}) + shader("b", {"../b.frag"}))},
                         {"real/fx/a.frag", "#include \"../k.glsl\"\n" + painting("", "K")},
                         {"real/k.glsl", "const vec2 K = vec2(1.0);\n"},
                         {"real/b.frag", tinted},
                         {"k.glsl", "const vec4 K = vec4(1.0);\n"},
                         {"b.frag", white},
                         {"gone.frag", "#include \"absent/../b.frag\"\n"}});
  sandbox.must("ln -s real/fx fx");
  EXPECT_THAT(sandbox.run("validate fx --depfile d").findings(),
              ElementsAre("glsl-compile fx/a.frag:3", "unset-uniform real/b.frag:1"));
  EXPECT_THAT(sandbox.read("d"), HasSubstr("/real/k.glsl"));
  EXPECT_THAT(sandbox.run("validate fx/../b.frag gone.frag").findings(), ElementsAre("missing-file gone.frag:1"));
  sandbox.must("rm fx/shaders.xml; shadertool init fx -I real; grep -q '<dir>..</dir>' fx/shaders.xml");
}

TEST(Project, FollowsLinkedFoldersInside) {
  const std::string xml = manifest_of(shader("s", {"a.frag"}));
  const Sandbox sandbox({{"game/own/shaders.xml", xml},
                         {"game/own/a.frag", tinted},
                         {"common/shaders.xml", xml},
                         {"common/a.frag", tinted},
                         {"../outside/shaders.xml", xml}});
  sandbox.must(
      "cd game; ln -s ../common more; ln -s ../common twice; ln -s own again; ln -s . loop; ln -s ../../outside out");
  const Ran ran = sandbox.run("validate game");
  EXPECT_THAT(ran.findings(), ElementsAre("unset-uniform game/more/a.frag:1", "unset-uniform game/own/a.frag:1"));
  EXPECT_THAT(ran.err, HasSubstr("'game/out/shaders.xml' was not checked"));
  EXPECT_THAT(sandbox.run("validate game --root ../outside").findings(),
              ::testing::Contains("missing-file game/out/shaders.xml:3"));
}

TEST(NamedOutput, KeepsLinksAndRespectsReadOnly) {
  const Sandbox sandbox(fragment(white));
  sandbox.must("ln -s new.json link.json; shadertool report -o link.json; test -L link.json; test -s new.json");
  sandbox.must(
      "echo first >log; shadertool report -o /dev/stdout >>log; head -1 log | grep -x first; grep -q programs log");
  EXPECT_THAT(sandbox.shell("echo mine >kept; chmod a-w kept; shadertool report -o kept").err,
              HasSubstr("'kept': it is read-only"));
  EXPECT_EQ(sandbox.read("kept"), "mine\n");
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
