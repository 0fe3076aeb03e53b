#include "support/applications.hpp"

namespace shadertool::test {
namespace {

Files split_project() {
  return {{"shaders.xml", manifest_of(shader("a", {"gfx/a.frag"}, {red_tint}) + shader("b", {"gfx/b.frag"}))},
          {"gfx/a.frag", "uniform vec4 tint;\n#include \"lib/paint.glsl\"\n" + painting("", "paint()")},
          {"gfx/b.frag", painting("", "oops")},
          {"gfx/lib/paint.glsl", "vec4 paint() { return tint; }\n"},
          {"gfx/new.frag", tinted}};
}

TEST(FoundManifest, AFileStandsForTheShadersThatReadIt) {
  const Files files = split_project();
  expect_scenarios({
      {"an include", files, {}, "", "validate gfx/lib/paint.glsl"},
      {"a fault of its program",
       with(files, {{"gfx/lib/paint.glsl", "vec4 paint() { return vec4(1.0); }"}}),
       {"inactive-uniform shaders.xml:5"},
       "",
       "validate gfx/lib/paint.glsl"},
      {"two files", files, {"glsl-compile gfx/b.frag:2"}, "", "validate gfx/a.frag gfx/b.frag"},
      {"narrowed", files, {}, "", "validate gfx/a.frag gfx/b.frag --shader a"},
      {"one that nothing reads stays loose", files, {}, "", "validate gfx/new.frag"},
      {"so does one with a stage",
       files,
       {"glsl-compile gfx/lib/paint.glsl:1"},
       "",
       "validate --stage frag gfx/lib/paint.glsl"},
      {"two manifests above",
       with(files, {{"gfx/shaders.xml", manifest_of(shader("c", {"a.frag"}))}}),
       {"unset-uniform gfx/a.frag:1"},
       "",
       "validate gfx/a.frag"},
      {"a source",
       game("game.cpp", "void f() { glGetUniformLocation(p, \"tnit\"); }"),
       {"app-misspelt-name game.cpp:1"},
       "",
       "validate game.cpp"},
      {"a manifest that is broken",
       with(files, {{"shaders.xml", "<shaders>"}}),
       {"xml-syntax shaders.xml:1"},
       "",
       "validate gfx/lib/paint.glsl"},
      {"a whole shader that a broken manifest does not name",
       with(files, {{"shaders.xml", "<shaders>"}, {"gfx/new.frag", reads_unset}}),
       {"uninitialized-read gfx/new.frag:3"},
       "",
       "validate gfx/new.frag"},
      {"an entry that cannot be assembled",
       with(files, {{"shaders.xml", manifest_of(shader("a", {"gone.vert", "gfx/a.frag"}))}}),
       {"missing-file shaders.xml:3"},
       "",
       "validate gfx/lib/paint.glsl"},
  });
}

TEST(FoundManifest, IsFoundFromBelowAndThroughLinks) {
  const Sandbox sandbox(split_project());
  EXPECT_EQ(sandbox.shell("cd gfx/lib && shadertool validate paint.glsl").out, "no problems in 1 shader\n");
  EXPECT_EQ(sandbox.shell("ln -s gfx/lib/paint.glsl other.glsl && shadertool validate other.glsl").out,
            "no problems in 1 shader\n");
}

TEST(FoundManifest, IsNamedWhereAFolderHasNone) {
  for (const std::string arguments : {"validate", "validate ."})
    EXPECT_THAT(Sandbox(split_project()).shell("cd gfx && shadertool " + arguments).err,
                HasSubstr("did you mean '../shaders.xml'?"));
}

TEST(StandardInput, StandsInForOneFile) {
  const Sandbox sandbox(split_project());
  const auto piped = [&](const std::string& text, const std::string& arguments) {
    sandbox.write({{"../input", text}});
    return sandbox.run("validate <../input --stdin " + arguments).findings();
  };
  EXPECT_THAT(piped("\nvec4 paint() { return tnit; }", "gfx/lib/paint.glsl"),
              ElementsAre("glsl-compile gfx/lib/paint.glsl:2"));
  EXPECT_THAT(piped(white, "./gfx/b.frag shaders.xml"), IsEmpty());
  EXPECT_THAT(piped(manifest_of(shader("a", {"gfx/a.frag"})), "shaders.xml"),
              ElementsAre("unset-uniform gfx/a.frag:1"));
  EXPECT_THAT(piped(painting("", "oops"), "not/saved.frag"), ElementsAre("glsl-compile not/saved.frag:2"));
}

}  // namespace
}  // namespace shadertool::test
