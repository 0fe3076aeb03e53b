#include "base/format.hpp"
#include "support/applications.hpp"

namespace shadertool::test {
namespace {

const std::string includes_paint = "#include \"lib/paint.glsl\"\n" + painting("", "paint()");
const std::string good_paint = "vec4 paint() { return vec4(1.0); }\n";

TEST(Staged, ReadsTheIndexWhateverTheDiskHas) {
  const std::string spoil = "echo oops >>lib/paint.glsl; ";
  const std::string mend = "git show HEAD:lib/paint.glsl >lib/paint.glsl";
  const Strings broken{"glsl-compile lib/paint.glsl:2"};
  const Strings missing{"missing-file a.frag:1"};
  for (const auto& [change, findings] : std::map<std::string, Strings>{
           {spoil, {}},
           {fmt::format("{} git add -A; {}", spoil, mend), broken},
           {fmt::format("{} git add -A; git update-index --assume-unchanged lib/paint.glsl; {}", spoil, mend), broken},
           {"rm -r lib a.frag shaders.xml", {}},
           {"git update-index --skip-worktree lib/paint.glsl; rm -r lib", {}},
           {"git rm -q --cached lib/paint.glsl", missing},
           {"git rm -q --cached lib/paint.glsl; git add -N lib", missing},
           {"git mv lib real; ln -s real lib; git add lib; rm lib; mkdir lib; echo oops >lib/paint.glsl", {}},
           {"git rm -qr lib; ln -s lib lib; git add lib", missing},
           {"cp a.frag new.frag", {}},
           {"cp a.frag new.frag; git add new.frag; rm new.frag", {"unlisted-file new.frag:1"}},
           {"mkdir more; echo '<' >more/shaders.xml", {}},
           {"git config core.autocrlf true; " + spoil, {}}}) {
    const Sandbox sandbox(with(fragment(includes_paint), {{"lib/paint.glsl", good_paint}}));
    sandbox.must(fmt::format("{}; {}", commit_all, change));
    EXPECT_EQ(sandbox.run("validate --staged .").findings(), findings) << change;
  }
}

TEST(Staged, TakesTheApplicationFromTheIndexToo) {
  const Sandbox sandbox(
      with(fragment(tinted, {runtime("tint", "vec4")}, sources("src")), {{"src/main.c", "int main() {}"}}));
  sandbox.must(commit_all);
  sandbox.write({{"src/draw.c", "void f() { glGetUniformLocation(p, \"tint\"); }"}});
  EXPECT_THAT(sandbox.run("validate --staged").findings(), ElementsAre("app-unset-uniform a.frag:1"));
  sandbox.must("git add src; rm -r src");
  EXPECT_THAT(sandbox.run("validate --staged").findings(), IsEmpty());
}

TEST(Staged, TakesIgnoredFilesFromTheDiskAndSaysSo) {
  const Sandbox sandbox(with(fragment(includes_paint), {{"lib/paint.glsl", good_paint}, {".gitignore", "lib/"}}));
  sandbox.must(commit_all);
  const Ran ran = sandbox.run("validate --staged");
  EXPECT_THAT(ran.findings(), IsEmpty());
  EXPECT_THAT(ran.err, HasSubstr("git ignores 'lib/paint.glsl'"));
}

TEST(Staged, TakesASubmoduleAtItsStagedCommit) {
  const Sandbox sandbox(with(fragment(includes_paint), {{"lib/paint.glsl", good_paint}}));
  sandbox.must("(cd lib; " + commit_all + "); git init -q; git submodule -q add ./lib lib; " + commit_all);
  sandbox.must("cd lib; echo oops >>paint.glsl; git commit -qam spoil");
  EXPECT_THAT(sandbox.run("validate --staged").findings(), IsEmpty());
  sandbox.must("git add lib");
  EXPECT_THAT(sandbox.run("validate --staged").findings(), ElementsAre("glsl-compile lib/paint.glsl:2"));
}

TEST(Staged, TheDocumentedHookSeesWhatEachKindOfCommitTakes) {
  const std::string hook = "#!/bin/sh\nexec shadertool validate --staged .\n";
  EXPECT_THAT(read_source("docs/ci.md"), HasSubstr(hook));
  const Sandbox sandbox(fragment(white));
  sandbox.must(commit_all + "; git worktree add -q ../linked");
  sandbox.write({{".git/hooks/pre-commit", hook}});
  sandbox.must("chmod +x .git/hooks/pre-commit");
  for (const std::string tree : {".", "../linked"}) {
    const auto commits = [&](const std::string& steps) {
      return sandbox.shell(fmt::format("cd {}; git reset -q --hard; echo oops >>a.frag; {}", tree, steps)).status == 0;
    };
    EXPECT_FALSE(commits("git add a.frag; git show HEAD:a.frag >a.frag; git commit -m staged")) << tree;
    EXPECT_FALSE(commits("git commit -am all")) << tree;
    EXPECT_FALSE(commits("git commit -m only a.frag")) << tree;
    EXPECT_TRUE(commits("echo x >other; git add other a.frag; git commit -m other other")) << tree;
  }
}

TEST(Staged, NamesWhatKeepsItFromWorking) {
  const Sandbox sandbox(fragment(white));
  EXPECT_THAT(sandbox.shell("git init -q -b main; shadertool validate --staged").err,
              HasSubstr("on disk, but not in git's index"));
  sandbox.must(commit_all +
               "; git checkout -qb other; echo //1 >>a.frag; git commit -qam 1; git checkout -q main; echo //2 "
               ">>a.frag; git commit -qam 2");
  const Ran ran = sandbox.shell("git merge other; shadertool validate --staged");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("'a.frag' has a merge conflict"));
}

}  // namespace
}  // namespace shadertool::test
