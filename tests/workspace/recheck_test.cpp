#include "base/format.hpp"

#include <fstream>

#include "base/text.hpp"
#include "support/applications.hpp"
#include "workspace/watch.hpp"

namespace shadertool::test {
namespace {

namespace fs = std::filesystem;

/// Runs a command with `--watch` in the folder game, and `steps` beside that, in which `sees TEXT` waits for new
/// output.
void expect_watch(const Files& game, const std::string& arguments, const std::string& steps,
                  const std::string& command = "validate") {
  const Sandbox sandbox;
  for (const auto& [name, text] : game) sandbox.write({{"game/" + name, text}});
  sandbox.must(fmt::format(R"(
    touch log; (cd game; exec shadertool {} --watch {}) >>log 2>&1 & trap "kill $!" EXIT
    sees() {{
      for try in $(seq 1200); do grep -q "$1" log && tail -1 log | grep -q watching && : >log && return; sleep 0.05; done
      echo "never saw $1"; cat log; exit 1
    }}
    {})",
                           command, arguments, steps));
}

TEST(Watch, NoticesAnIncludeThatAppears) {
  expect_watch(fragment("#include \"b.glsl\"\n"), "",
               "sees missing-file; echo 'void main() {}' >game/b.glsl; sees 'no problems'");
}

TEST(Watch, DrawsAgainAndForgetsWhatEarlierDrawsFound) {
  const std::string reads = tag("preview", tag("images", tag("image", tag("name", "t") + tag("shader", "base"))));
  expect_watch({{"a.frag", painting("uniform sampler2D t;", "sqrt(texture2D(t, vec2(0.5)))")},
                {"b.frag", painting("", "vec4(-1.0)")},
                {"c.frag", white},
                {"shaders.xml", manifest_of(shader("s", {"a.frag"}, {runtime("t", "sampler2D")}, reads) +
                                            shader("base", {"b.frag"}) + shader("s2", {"c.frag"}))}},
               "-o ../out --size 4 --no-cache --shader 's*'", R"(
    sees render-nan; cp out/s.png first.png; sed -i s/-1.0/0.25/ game/b.frag; sees 'no problems'; ! cmp -s first.png out/s.png
    echo 'void main() { discard; }' >game/c.frag; sees render-blank; echo '?' >game/c.frag; sees '1 error in'; [ ! -e out/s2.png ])",
               "render");
  expect_watch(with(fragment(white), {{"refs/renderer.txt", ""}}), "-o ../out --size 4 --check refs",
               "sees 'there is no reference'; cp out/s.png game/refs; sees 'no problems'", "render");
}

TEST(Watch, NoticesTheApplicationsFiles) {
  expect_watch(with(fragment(tinted, {runtime("tint", "vec4")}, sources("src")), {{"src/a.c", "int x;"}}), "", R"(
    sees app-unset-uniform; mkdir game/src/new; sees app-unset-uniform; echo 'f("tnit");' >b.c; mv b.c game/src/new
    sees app-misspelt-name; sed -i s/tnit/tint/ game/src/new/b.c; sees 'no problems')");
}

TEST(Watch, NoticesManifestsComeAndGo) {
  expect_watch(fragment(white), ". --depfile ok.d", R"(
    sees '1 shader'; mkdir -p game/new/deep; sleep 0.3; cp game/{a.frag,shaders.xml} game/new/deep; sees '2 shaders'
    mv game/new kept; rm game/shaders.xml; sees 'no shaders.xml'
    mkdir game/other; sleep 0.3; mv kept game/other; sees '1 shader')");
}

TEST(Watch, FollowsAReplacedWorkingFolder) {
  expect_watch(fragment(white), "", R"(
    sees 'no problems'; cp -a game new; echo oops >>new/a.frag; mv game old; mv new game; sees glsl-compile
    rm -r game; sleep 0.3; mv old game; sees 'no problems')");
}

TEST(Watch, ComparesWithWhatTheCheckRead) {
  for (const char* change :
       {"rm a.frag", "touch -r a.frag time; tr 1 0 <a.frag >b; cat b >a.frag; touch -r time a.frag"}) {
    const Sandbox sandbox(fragment(white));
    const workspace::Options options{.paths = {sandbox.path("shaders.xml")},
                                     .executable = BINARY_DIR "/shadertool",
                                     .driver = workspace::DriverUse::never};
    workspace::Workspace workspace(options);
    workspace::Watch watch(workspace, options);
    EXPECT_TRUE(watch.check().passes(true));
    sandbox.must(change);
    EXPECT_TRUE(watch.has_changed()) << change;
    watch.check();
    EXPECT_FALSE(watch.has_changed());
  }
}

TEST(Depfile, NamesAllThatWasRead) {
  const Sandbox sandbox(program({{"a b.frag", "#include <t.glsl>\n"}, {"two/t.glsl", white}, {"one/other", ""}}));
  sandbox.must("shadertool validate -I one -I two --depfile out.stamp.d");
  EXPECT_EQ(replace_all(sandbox.read("out.stamp.d"), fs::canonical(sandbox.path()).string(), "."),
            "out.stamp: \\\n  ./a\\ b.frag \\\n  ./one \\\n  ./shaders.xml \\\n  ./two/t.glsl\n"
            "./a\\ b.frag:\n./one:\n./shaders.xml:\n./two/t.glsl:\n");
}

/// A project in src/FOLDER, and in build/ a Makefile and a Ninja file that check it.
class Build {
 public:
  explicit Build(const std::string& folder) : folder_("src/" + folder + "/") {
    for (const auto& [name, text] : fragment(white)) sandbox_.write({{folder_ + name, text}});
    const std::string command = "shadertool validate ../src --no-driver --depfile ok.d; touch ok";
    sandbox_.write({{"build/Makefile", fmt::format("ok:\n\t@{}\n-include ok.d\n", command)},
                    {"build/build.ninja",
                     fmt::format("rule check\n  command = {}\n  depfile = ok.d\nbuild ok: check\n", command)}});
  }

  /// What the build prints. It first waits for the clock of the file system to move on, and again afterwards.
  [[nodiscard]] std::string run(const std::string& tool) const {
    const Ran ran = sandbox_.shell(fmt::format("unset MAKELEVEL; sleep 0.02; cd build; {} && sleep 0.02", tool));
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    return ran.out + ran.err;
  }

  void expect_only_needed_checks(const std::string& tool) const {
    EXPECT_THAT(run(tool), ::testing::AllOf(HasSubstr("no problems"), Not(HasSubstr("note:"))));
    EXPECT_THAT(run(tool), Not(HasSubstr("no problems")));
    // In place, so that no folder changes.
    std::ofstream(sandbox_.path(folder_ + "a.frag"), std::ios::app) << "\n";
    EXPECT_THAT(run(tool), HasSubstr("no problems"));
    for (const auto& [name, text] : fragment(white)) sandbox_.write({{folder_ + "new/" + name, text}});
    EXPECT_THAT(run(tool), HasSubstr("2 shaders"));
    fs::remove_all(sandbox_.path(folder_ + "new"));
    EXPECT_THAT(run(tool), HasSubstr("1 shader"));
  }

 private:
  Sandbox sandbox_;
  std::string folder_;
};

TEST(Depfile, WorksInMakeWithAnyName) {
  for (const char* folder : {"a=b", "a;b", "a|b", "a&b's", "a b#$:", "100%[x]*", "a\tb\\", "a (copy)"}) {
    SCOPED_TRACE(folder);
    Build(folder).expect_only_needed_checks("make -s");
  }
}

TEST(Depfile, WorksInNinjaOrSaysThatItCannot) {
  for (const char* folder : {"a=b", "a b#$:c", "100%[x] (copy)"}) {
    SCOPED_TRACE(folder);
    Build(folder).expect_only_needed_checks("ninja");
  }
  for (const char* folder : {"a;b", "a|b", "a&b", "a'b"}) {
    const Build build(folder);
    EXPECT_THAT(build.run("ninja"), HasSubstr("a depfile cannot name")) << folder;
    EXPECT_THAT(build.run("echo oops | tee -a ../src/*/a.frag; ninja"), HasSubstr("glsl-compile")) << folder;
  }
}

}  // namespace
}  // namespace shadertool::test
