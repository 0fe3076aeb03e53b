#include "workspace/workspace.hpp"

#include <random>
#include <thread>

#include "api/shadertool.hpp"
#include "base/format.hpp"
#include "report/formats.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

workspace::Options options_for(const Sandbox& sandbox) {
  return {.paths = {sandbox.path("shaders.xml")},
          .executable = BINARY_DIR "/shadertool",
          .driver = workspace::DriverUse::never};
}

const std::string calls_paint = "#include \"paint.glsl\"\n" + painting("", "paint()");
const std::string paints_white = "vec4 paint() { return vec4(1.0); }\n";
const Files three_shaders{
    {"shaders.xml", manifest_of(shader("a", {"a.frag"}) + shader("b", {"b.frag"}) + shader("c", {"c.frag"}))},
    {"a.frag", calls_paint},
    {"b.frag", "// Another text.\n" + calls_paint},
    {"c.frag", white},
    {"paint.glsl", paints_white}};

TEST(Workspace, ChecksAgainOnlyWhatAChangeReaches) {
  const Sandbox sandbox(three_shaders);
  size_t jobs = 0;
  workspace::Options options = options_for(sandbox);
  options.progress = [&](size_t /*done*/, size_t total) { jobs = total; };
  workspace::Workspace workspace(options);
  EXPECT_TRUE(workspace.check().outcome().passes(true));
  EXPECT_EQ(jobs, 3U);

  sandbox.write({{"paint.glsl", "oops\n"}});
  EXPECT_THAT(workspace.check().outcome().findings.at(0).shaders, ElementsAre(0, 1));
  EXPECT_EQ(jobs, 2U);

  sandbox.write({{"c.frag", tinted}});
  EXPECT_EQ(workspace.check().outcome().findings.front().rule, Rule::unset_uniform);
  EXPECT_EQ(jobs, 1U);
}

TEST(Workspace, AgreesWithAFreshCheckAfterAnyEdits) {
  const std::vector<std::pair<std::string, Strings>> versions{
      {"a.frag", {calls_paint, tinted, "#include \"more.glsl\"\n" + white, ""}},
      {"c.frag", {white, calls_paint, "oops", ""}},
      {"paint.glsl", {paints_white, "uniform vec4 u; vec4 paint() { return u; }", "#include \"more.glsl\"\n", ""}},
      {"more.glsl", {paints_white, "\xEF\xBB\xBF" + paints_white, ""}},
      {"shaders.xml", {three_shaders.at("shaders.xml"), manifest_of(shader("c", {"c.frag"}, {red_tint})), "<"}}};
  const Sandbox sandbox(three_shaders);
  workspace::Workspace lasting(options_for(sandbox));
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    const auto& [name, texts] = versions[random() % versions.size()];
    const std::string& text = texts[random() % texts.size()];
    std::filesystem::remove(sandbox.path(name));
    if (!text.empty()) sandbox.write({{name, text}});
    workspace::Workspace fresh(options_for(sandbox));
    const Outcome& expected = fresh.check().outcome();
    const Outcome& found = lasting.check().outcome();
    ASSERT_EQ(report::uniform_report(found, {}), report::uniform_report(expected, {})) << round;
    ASSERT_EQ(found.inputs, expected.inputs) << round;
  }
}

TEST(Workspace, LetsGoOfWhatNoProgramReaches) {
  const Sandbox sandbox(three_shaders);
  workspace::Workspace workspace(options_for(sandbox));
  const Program& before = workspace.check().outcome().shaders[2].programs[0];
  const std::weak_ptr<const BuildResult> build = before.build;
  const std::weak_ptr<const SourceFile> text = before.units[0].version.file;
  sandbox.write({{"c.frag", tinted}});
  workspace.check();
  EXPECT_TRUE(build.expired());
  EXPECT_TRUE(text.expired());
}

TEST(Workspace, ReadsManyFilesAheadAndNoneFromOutside) {
  std::string entries;
  Files files;
  for (int i = 0; i < 100; ++i) {
    entries += shader(std::to_string(i), {fmt::format("{}.frag", i)});
    files[fmt::format("{}.frag", i)] = i == 98 ? "oops" : white;
  }
  files["shaders.xml"] = manifest_of(entries);
  const Sandbox sandbox(files);
  sandbox.must("mv 99.frag ..; ln -s ../99.frag; rm 97.frag");
  const Strings expected = sandbox.run("validate --no-driver -j 1").findings();
  EXPECT_THAT(expected,
              ElementsAre(HasSubstr("glsl-compile"), HasSubstr("missing-file"), HasSubstr("outside-project")));
  EXPECT_EQ(sandbox.run("validate --no-driver -j 2").findings(), expected);
}

TEST(Workspace, NoticesAFolderThatLeadsElsewhere) {
  for (const char* change : {"mv way gone", "mv lib ..; ln -s ../lib"}) {
    const Sandbox sandbox(program(
        {{"a.frag", "#include \"way/../lib/paint.glsl\"\n" + white}, {"lib/paint.glsl", ""}, {"way/file", ""}}));
    workspace::Workspace workspace(options_for(sandbox));
    EXPECT_TRUE(workspace.check().outcome().passes(true));
    sandbox.must(change);
    EXPECT_TRUE(workspace.has_moved_folder()) << change;
    EXPECT_FALSE(workspace.check().outcome().passes(false)) << change;
  }
}

TEST(Library, RefusesWhatTheCommandWould) {
  const Sandbox sandbox(fragment(white));
  const std::filesystem::path manifest = sandbox.path("shaders.xml");
  const char* binary = BINARY_DIR "/shadertool";
  EXPECT_THROW(api::validate({.paths = {}, .executable = binary}), std::runtime_error);
  EXPECT_THROW(api::validate({.paths = {manifest}, .defines = {"1 a"}, .executable = binary}), std::runtime_error);
  EXPECT_THROW(api::validate({.paths = {manifest}, .include_dirs = {"nowhere"}, .executable = binary}),
               std::runtime_error);
  EXPECT_THROW(api::validate({.paths = {manifest}, .executable = "nowhere"}), std::runtime_error);
}

TEST(Workspace, GoesOnAfterARefusal) {
  const Sandbox sandbox(three_shaders);
  workspace::Workspace workspace(options_for(sandbox));
  workspace.check();
  sandbox.must("mv shaders.xml away");
  EXPECT_THROW(workspace.check(), workspace::Refusal);
  sandbox.must("mv away shaders.xml; echo oops >>c.frag");
  EXPECT_EQ(workspace.check().outcome().findings.at(0).rule, Rule::glsl_compile);
}

TEST(Library, ServesSeveralThreads) {
  const Sandbox sandbox(fragment(painting("", "TINT")));
  std::array<api::Result, 4> results;
  std::vector<std::jthread> threads;
  for (size_t i = 0; i < results.size(); ++i) {
    threads.emplace_back([&, i] {
      results[i] = api::validate({.paths = {sandbox.path("shaders.xml")},
                                  .defines = {i == 0 ? "OTHER" : fmt::format("TINT=vec4({}.0)", i)},
                                  .use_driver = false,
                                  .executable = BINARY_DIR "/shadertool"});
    });
  }
  threads.clear();
  EXPECT_EQ(std::ranges::count(results, true, &api::Result::passes), 3);
  EXPECT_EQ(results[0].diagnostics.at(0).rule, "glsl-compile");
  EXPECT_EQ(results[0].diagnostics.at(0).line, 2U);
}

TEST(Fixes, MendWhatTheyAreOfferedFor) {
  for (const Files& files :
       {fragment(painting("uniform vec4 tint;", "tinte"), {red_tint}),
        fragment(tinted, {uniform("tinte", "vec4", "1, 0, 0, 1")}), fragment(painting("", "vec4(1.0 \u2212 0.5)"))}) {
    const Sandbox sandbox(files);
    workspace::Workspace workspace(options_for(sandbox));
    const Findings findings = workspace.check().outcome().findings;
    const auto fixable = std::ranges::find_if(findings, [](const Finding& finding) { return finding.fix.has_value(); });
    ASSERT_NE(fixable, findings.end());
    const auto [span, replacement, twins] = fixable->fix.value_or(Fix{});
    EXPECT_THAT(sandbox.run().out, HasSubstr(fmt::format(R"("replacement": "{}")", replacement)));
    std::string text = span.file->text();
    sandbox.write(
        {{std::filesystem::path(span.file->path()).filename(), text.replace(span.offset, span.length, replacement)}});
    EXPECT_THAT(sandbox.run().findings(), IsEmpty());
  }
}

TEST(Limits, RefuseStructsThatMultiply) {
  std::string text = "struct S0 { float a, b; };";
  for (int i = 1; i <= 16; ++i) text += fmt::format(" struct S{} {{ S{} a, b; }};", i, i - 1);
  expect_scenarios(
      {{"16 deep", fragment(text + "\nuniform S16 u;\n" + white), {"limit-exceeded a.frag:2"}, "members in all"}});
}

}  // namespace
}  // namespace shadertool::test
