#include "base/format.hpp"
#include "base/text.hpp"
#include "support/applications.hpp"

namespace shadertool::test {
namespace {

/// A committed project, with a change on disk.
struct Changed {
  Changed(const Files& before, const Files& change) : sandbox(before) {
    sandbox.must(commit_all);
    sandbox.write(change);
  }

  [[nodiscard]] Json diff(const std::string& more = "") const {
    const Ran ran = sandbox.run("diff HEAD " + more);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return ran.json();
  }

  /// Each shader as "name status", and behind it each change as "subject name: before > after".
  [[nodiscard]] Strings lines() const {
    Strings all;
    const Json output = diff();
    const auto text = [](const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); };
    for (const Json& shader : output["shaders"]) {
      all.push_back(text(shader["name"]) + " " + text(shader["status"]));
      for (const Json& change : shader["changes"]) {
        all.push_back(fmt::format("{} {}: {} > {}{}", text(change["subject"]), text(change["name"]),
                                  text(change["before"]), text(change["after"]),
                                  change.contains("only_in") ? " " + change["only_in"].dump() : ""));
      }
    }
    return all;
  }

  Sandbox sandbox;
};

const std::string fog_option = "<variants><option>FOG</option></variants>";

TEST(Diff, TellsWhatCameWentAndChanged) {
  const std::string block =
      "#version 330\nlayout(std140) uniform Light { @ vec4 color; };\nout vec4 o;\nvoid main() { o = color; }";
  const std::string vertex = "attribute vec4 at; @\nvoid main() { gl_Position = at; }";
  const std::string fog = "#ifdef FOG\nuniform float fog;\n#endif\n";
  EXPECT_THAT(Changed(fragment(tinted, {red_tint}),
                      fragment(painting("uniform float gain;", "vec4(gain)"), {uniform("gain", "float", "0.5")}))
                  .lines(),
              ElementsAre("s changed", "uniform gain: null > float, set to 0.5",
                          "uniform tint: vec4, set to 1, 0, 0, 1 > null"));
  EXPECT_THAT(Changed(fragment(tinted, {red_tint}), fragment(tinted, {runtime("tint", "vec4")})).lines(),
              ElementsAre("s changed", "uniform tint: vec4, set to 1, 0, 0, 1 > vec4, set by the application"));
  EXPECT_THAT(
      Changed(fragment(replace_all(block, "@", "")), {{"a.frag", replace_all(block, "@", "float power;")}}).lines(),
      ElementsAre("s changed", "block Light: std140 uniform, 16 bytes > std140 uniform, 32 bytes",
                  "member Light.power: null > float, offset 0, 4 bytes",
                  "member Light.color: vec4, offset 0, 16 bytes > vec4, offset 16, 16 bytes"));
  EXPECT_THAT(Changed(program({{"a.vert", replace_all(vertex, "@", "")}, {"a.frag", white}}, {}, on("gles2")),
                      {{"a.vert", replace_all(replace_all(vertex, "@", "attribute vec4 by;"), "= at", "= at + by")}})
                  .lines(),
              ElementsAre("s changed", "attribute by: null > highp vec4", "limit attributes: 1 > 2"));
  EXPECT_THAT(Changed(fragment(white, {}, fog_option), {{"a.frag", fog + white}}).lines(),
              ElementsAre("s changed", "uniform fog: null > float, unused, set by nothing [\"FOG\"]"));
  EXPECT_THAT(Changed(fragment(white), fragment(white, {}, fog_option)).lines(),
              ElementsAre("s changed", "program FOG: null > "));
  EXPECT_THAT(Changed(fragment(tinted, {red_tint}), {{"a.frag", "oops"}}).lines(),
              ElementsAre("s changed", "program : builds > does not build"));
  EXPECT_THAT(Changed(fragment(white), {{"shaders.xml", manifest_of(shader("t", {"a.frag"}))}}).lines(),
              ElementsAre("t added", "language : null > GLSL 1.10", "s removed"));
  EXPECT_THAT(Changed(fragment(white), {{"shaders.xml", "<shaders>"}}).lines(), IsEmpty());
}

TEST(Diff, FollowsAChangeToExactlyTheProgramsThatItReaches) {
  const std::string library = "#ifdef FOG\n#define LEVEL 0.5\n#else\n#define LEVEL 1.0\n#endif\n";
  const Files files{{"shaders.xml", manifest_of(shader("foggy", {"a.frag"}, {}, fog_option) +
                                                shader("clear", {"a.frag"}) + shader("other", {"b.frag"}))},
                    {"a.frag", "#include \"lib.glsl\"\n" + painting("", "vec4(LEVEL)")},
                    {"b.frag", white},
                    {"lib.glsl", library}};
  const Changed changed(files, {{"lib.glsl", replace_all(library, "0.5", "0.25")}});
  EXPECT_THAT(changed.lines(), ElementsAre("foggy changed", "clear touched"));
  const Json first = changed.diff()["shaders"][0];
  EXPECT_EQ(first["programs"], Json{"FOG"});
  EXPECT_EQ(first["files"], Json{"lib.glsl"});
  EXPECT_THAT(Changed(files, {{"b.frag", "// Why.\n" + white}}).lines(), ElementsAre("other touched"));
  EXPECT_THAT(Changed(files, {}).lines(), IsEmpty());
}

TEST(Diff, TellsNewFindingsFromOldOnes) {
  const Changed changed(
      fragment("uniform vec4 tint;\n" + reads_unset, {red_tint}),
      {{"a.frag", "\n\nuniform vec4 tint, more;\n" + replace_all(reads_unset, "}", "gl_FragColor += tint * more; }")}});
  const Ran ran = changed.sandbox.run("diff HEAD");
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.findings(), ElementsAre("unset-uniform a.frag:3"));
  ASSERT_EQ(ran.json()["fixed"].size(), 1U);
  EXPECT_EQ(ran.json()["fixed"][0]["rule"], "inactive-uniform");
  changed.sandbox.write({{"a.frag", "oops"}});
  EXPECT_THAT(changed.diff()["fixed"], IsEmpty());
}

TEST(Diff, TakesRevisionsAsGitNamesThem) {
  const Sandbox sandbox(Files{{"readme", ""}});
  sandbox.must(commit_all + "; git tag empty");
  sandbox.write(fragment(white));
  sandbox.must(commit_all +
               "; git checkout -qb topic; git checkout -q main; echo 'float f;' >>a.frag; git commit -qam later; git "
               "checkout -q topic");
  EXPECT_EQ(sandbox.run("diff empty").json()["shaders"][0]["status"], "added");
  EXPECT_EQ(sandbox.run("diff empty .").json()["shaders"][0]["status"], "added");
  EXPECT_EQ(sandbox.run("diff main").json()["shaders"].size(), 1U);
  EXPECT_THAT(sandbox.run("diff main...").json()["shaders"], IsEmpty());
  EXPECT_THAT(sandbox.shell("echo oops >a.frag; shadertool diff HEAD --staged").out, HasSubstr("none changed"));
  for (const auto& [arguments, says] : Files{{"nowhere", "no commit 'nowhere'"},
                                             {"main..topic", "is a range"},
                                             {"HEAD --shader x", "no shader matches"}}) {
    const Ran ran = sandbox.run("diff " + arguments);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(says));
  }
}

TEST(Diff, DrawsBothSidesWithTheSameInputs) {
  const std::string filter =
      "uniform sampler2D scene; uniform float amount; varying vec2 uv;\nvoid main() { gl_FragColor = texture2D(scene, "
      "uv) * (amount * @); }";
  const Changed changed(
      fragment(replace_all(filter, "@", "1.0"), {runtime("scene", "sampler2D"), runtime("amount", "float")}),
      {{"a.frag", replace_all(filter, "@", "0.1")}});
  const Json pair = changed.diff("-o out --size 48")["shaders"][0]["pictures"][0];
  EXPECT_EQ(pair["same"], false);
  EXPECT_EQ(pair["difference"], "out/s.difference.png");
  // A search of its own would make up for the factor. Held to the earlier guesses, it is what --check draws.
  changed.sandbox.must(
      "mkdir old; cp out/s.before.png old/s.png; shadertool render -o new --size 48 --check old; cmp new/s.png "
      "out/s.after.png");
  EXPECT_THAT(changed.sandbox.read("out/diff.html"), HasSubstr("src=\"s.before.png\""));

  changed.sandbox.write({{"a.frag", replace_all(filter, "@", "(2.0 / 2.0)")}});
  EXPECT_EQ(changed.diff("-o out --size 48")["shaders"][0]["pictures"][0]["same"], true);
  EXPECT_EQ(changed.sandbox.shell("git checkout -q a.frag; shadertool diff HEAD -o out >/dev/null; ls out").out,
            "diff.html\n");
}

TEST(Diff, DoesNotTakeTwoEmptyPicturesForProof) {
  const Changed changed(fragment("void main() { discard; }"),
                        {{"a.frag", "void main() { gl_FragColor = vec4(0.5); discard; }"}});
  const Json pair = changed.diff("-o out --size 16")["shaders"][0]["pictures"][0];
  EXPECT_EQ(pair["same"], false);
  EXPECT_THAT(pair["remark"], HasSubstr("neither picture shows anything"));
}

TEST(Diff, DrawsWhatReadsAChangedPass) {
  const std::string reads =
      "<preview><images><image><name>scene</name><shader>first</shader></image></images></preview>";
  const Changed changed(
      {{"shaders.xml", manifest_of(shader("second", {"b.frag"}, {runtime("scene", "sampler2D")}, reads) +
                                   shader("first", {"a.frag"}))},
       {"a.frag", white},
       {"b.frag", painting("uniform sampler2D scene;", "texture2D(scene, vec2(0.5))")}},
      {{"a.frag", painting("", "vec4(0.5)")}});
  const Json second = changed.diff("-o out --size 16")["shaders"][0];
  EXPECT_EQ(second["changes"][0]["subject"], "preview");
  EXPECT_EQ(second["pictures"][0]["same"], false);
}

TEST(Diff, KeepsNamesAsTextAndFitsInAComment) {
  const std::string name = "a|b `c` &lt;img src=x&gt; @team";
  const Changed changed({{"shaders.xml", manifest_of(shader(name, {"a.frag"}))}, {"a.frag", white}},
                        {{"a.frag", tinted}});
  const std::string markdown = changed.sandbox.shell("shadertool diff HEAD --format markdown -o 'o ut' --size 8").out;
  EXPECT_THAT(markdown, HasSubstr("### `` a|b `c` <img src=x> @team ``\n"));
  EXPECT_THAT(markdown, HasSubstr("| `` a\\|b `c` <img src=x> @team ``<br>"));
  EXPECT_THAT(markdown, HasSubstr("![after](<o%20ut/"));
  EXPECT_THAT(changed.sandbox.read("o ut/diff.html"), Not(HasSubstr("<img src=x>")));

  std::string many;
  for (int i = 0; i < 2000; ++i) many += fmt::format("uniform float value{};\n", i);
  changed.sandbox.write({{"a.frag", many + white}});
  const std::string cut = changed.sandbox.shell("shadertool diff HEAD --format markdown --no-driver").out;
  EXPECT_LT(cut.size(), 65536U);
  EXPECT_THAT(cut, HasSubstr("too long for a comment"));
}

}  // namespace
}  // namespace shadertool::test
