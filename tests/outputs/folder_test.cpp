#include "base/format.hpp"

#include <random>

#include "files/walk.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

namespace fs = std::filesystem;

const std::string gray = painting("", "vec4(0.5)");
const Files two{{"shaders.xml", manifest_of(shader("one", {"a.frag"}) + shader("two", {"b.frag"}))},
                {"a.frag", white},
                {"b.frag", gray}};
const std::string render = "shadertool render --size 8 -o out ";
const std::string translate = "shadertool translate -o out --to ";

/// With the ledger.
Files contents_of(const Sandbox& sandbox, const std::string& folder = "out") {
  Files contents;
  for (const fs::path& file : files::walk(sandbox.path(folder)).files) contents[file.filename()] = sandbox.read(file);
  return contents;
}

std::string listing_of(const Sandbox& sandbox) { return sandbox.shell("LC_ALL=C; echo $(ls out)").out; }

void expect_refusal(const Sandbox& sandbox, const std::string& command, const std::string& says) {
  const Files before = contents_of(sandbox);
  const Ran ran = sandbox.shell(command);
  EXPECT_EQ(ran.status, 2) << command;
  EXPECT_THAT(ran.err, HasSubstr(says));
  EXPECT_EQ(contents_of(sandbox), before) << command;
}

TEST(OutputFolder, RefusesToTouchWhatIsNotItsOwn) {
  for (const auto& [name, command] : Files{{"index.html", render},
                                           {"renderer.txt", render},
                                           {"two.png", render},
                                           {"shaders.xml", translate + "essl300"},
                                           {"two.json", translate + "msl"},
                                           {".shadertool-outputs", render}}) {
    const Sandbox sandbox(two);
    sandbox.write({{"out/" + name, "mine"}});
    expect_refusal(sandbox, command, "'out/" + name + "'");
  }
  const Sandbox sandbox(two);
  sandbox.must("mkdir out; ln -s ../elsewhere out/one.png");
  expect_refusal(sandbox, render, "'out/one.png'");
  sandbox.must("rm out/one.png; echo mine >out/one.diff.png; " + render + "; test -s out/one.diff.png");
}

TEST(OutputFolder, RefusesToTouchWhatWasChangedSince) {
  const Sandbox sandbox(two);
  sandbox.must(translate + "glsl330; echo // tuned >>out/two.frag");
  expect_refusal(sandbox, translate + "glsl330", "'out/two.frag' was changed");
  sandbox.must(translate + "glsl330 --shader one; echo broken >b.frag");
  expect_refusal(sandbox, translate + "glsl330", "'out/two.frag' was changed");
  sandbox.must("rm out/two.frag; chmod a-w out/two.vert");
  expect_refusal(sandbox, translate + "glsl330", "'out/two.vert' is read-only");
  expect_refusal(sandbox, translate + "essl300 out/shaders.xml", "which is an input");
}

TEST(OutputFolder, RemovesNothingOutsideWhateverTheLedgerSays) {
  const Sandbox sandbox(two);
  sandbox.must(render + R"(; cp out/one.png .; sed -i 's|"one.png"|"../one.png"|' out/.shadertool-outputs)");
  expect_refusal(sandbox, render, ".shadertool-outputs");
  sandbox.must("test -s one.png");
}

TEST(OutputFolder, TakesOverTheUnchangedFilesOfAFolderWithoutALedger) {
  const Sandbox sandbox(two);
  sandbox.must(render + "; rm out/.shadertool-outputs; " + render + "&& cp b.frag a.frag && " + render);
  EXPECT_EQ(sandbox.read("out/one.png"), sandbox.read("out/two.png"));
}

TEST(OutputFolder, StaysCurrent) {
  const Sandbox sandbox(two);
  sandbox.must(render + "--frames 2; " + translate + "spirv");
  sandbox.write({{"b.frag", "broken"}});
  EXPECT_EQ(sandbox.shell(render).status, 1);
  EXPECT_EQ(listing_of(sandbox),
            "index.html one.frag.spv one.json one.png one.vert.spv renderer.txt two.frag.spv two.json two.vert.spv\n");
  sandbox.write({{"shaders.xml", manifest_of(shader("new", {"a.frag"}))}});
  sandbox.must(translate + "spirv; mv shaders.xml moved.xml; " + render + "moved.xml");
  EXPECT_EQ(listing_of(sandbox), "index.html new.frag.spv new.json new.png new.vert.spv renderer.txt\n");
}

TEST(OutputFolder, KeepsTheOutputsOfOtherInputs) {
  const Sandbox sandbox(two);
  sandbox.must(translate + "essl300 a.frag && " + translate + "essl300 b.frag && " + translate + "essl300");
  EXPECT_EQ(sandbox.run("report out/shaders.xml").json()["programs"].size(), 4U);
}

TEST(OutputFolder, IsTheSameFromShardsAsFromOneRun) {
  const Sandbox sandbox;
  for (const char* folder : {"a", "b"}) {
    std::string entries;
    // Both manifests have the same names, which the files have to tell apart.
    for (int i = 0; i < 3; ++i) entries += shader(fmt::format("s{}", 3 - i), {"a.frag"});
    sandbox.write({{fmt::format("src/{}/shaders.xml", folder), manifest_of(entries)},
                   {fmt::format("src/{}/a.frag", folder), *folder == 'a' ? white : gray}});
  }
  for (const std::string& command : {render + "src", translate + "glsl330 src"}) {
    sandbox.must(fmt::format(
        "rm -rf out whole; {0} && mv out whole; for i in 4 2 3 1; do {0} --shard $i/4 & done; wait", command));
    Files whole = contents_of(sandbox, "whole");
    Files parts = contents_of(sandbox);
    // The gallery's header tells of the last run.
    for (Files* folder : {&whole, &parts}) {
      (*folder)["index.html"].erase(0, (*folder)["index.html"].find("<main>"));
      folder->erase(".shadertool-outputs");
    }
    EXPECT_EQ(parts, whole) << command;
  }
}

TEST(OutputFolderProperty, RandomCommandsLeaveEveryForeignByte) {
  const Strings names = {"index.html",   "renderer.txt",      "shaders.xml",   "one.png",  "two.png",
                         "one.diff.png", "one.turntable.png", "one.frag",      "two.vert", "one.json",
                         "two.frag.spv", "notes.txt",         "two.frag.metal"};
  const Strings commands = {render,
                            render + "--frames 2",
                            render + "--check ref",
                            translate + "essl300",
                            translate + "glsl330",
                            translate + "spirv",
                            translate + "msl"};
  const Strings selections = {"", "", " --shader one", " --shard 2/2"};
  const std::vector<Files> edits = {two,
                                    two,
                                    {{"a.frag", gray}},
                                    {{"b.frag", "broken"}},
                                    {{"shaders.xml", manifest_of(shader("one", {"a.frag"}))}},
                                    {{"shaders.xml", "<"}}};
  const Sandbox sandbox(two);
  sandbox.must("mkdir out; shadertool render --size 8 -o ref");
  std::mt19937 random(1);
  const auto pick = [&](const auto& choices) { return choices[random() % choices.size()]; };
  Files foreign;
  std::map<int, int> statuses;
  for (int step = 0; step < 60; ++step) {
    // A new file, or a change to one that the tool wrote.
    const std::string name = pick(names);
    if (random() % 2 == 0)
      sandbox.write({{"out/" + name, foreign[name] = sandbox.read("out/" + name) + std::to_string(random())}});
    if (foreign.size() > 2)
      fs::remove(sandbox.path("out/" + foreign.extract(std::next(foreign.begin(), step % 3)).key()));
    sandbox.write(pick(edits));
    std::string command = pick(commands);
    command += pick(selections);

    const Files before = contents_of(sandbox);
    const int status = sandbox.shell(command).status;
    ++statuses[status];
    const Files after = contents_of(sandbox);
    ASSERT_THAT(after, ::testing::IsSupersetOf(foreign)) << "step " << step << ": " << command;
    ASSERT_TRUE(status < 2 || after == before) << "step " << step << ": " << command;
  }
  for (const int status : {0, 1, 2}) EXPECT_GE(statuses[status], 5) << "the steps should often end with " << status;
}

TEST(OutputFolder, TakesOtherLineEndsForNoEditAndTellsOfRemovals) {
  const Sandbox sandbox(fragment(white));
  const std::string command = "shadertool translate --to essl300 -o out";
  sandbox.must(
      fmt::format("{0}; sed -i 's/$/\\r/' out/* out/.shadertool-outputs; {0} && shadertool validate out", command));
  EXPECT_THAT(sandbox.shell("echo oops >>a.frag; " + command).err, HasSubstr("removed 2 outdated files"));
}

}  // namespace
}  // namespace shadertool::test
