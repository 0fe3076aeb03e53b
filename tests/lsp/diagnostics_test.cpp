#include "base/format.hpp"
#include "base/text.hpp"
#include "support/applications.hpp"
#include "support/client.hpp"
#include "support/property.hpp"

namespace shadertool::test {
namespace {

void expect_published(Client& client, const Strings& findings) {
  EXPECT_THAT(client.await(findings), ::testing::UnorderedElementsAreArray(findings)) << client.shown;
}

Files two_shaders() {
  const std::string used = "uniform vec4 tint;\n#include \"lib.glsl\"\n";
  return {{"shaders.xml", manifest_of(tag("defaults", sources("game.c")) +
                                      shader("a", {"a.vert", "a.frag"}, {runtime("tint", "vec4")},
                                             "<variants><option>FOG</option></variants>") +
                                      shader("b", {"b.frag"}, {red_tint}))},
          {"a.vert", "varying vec2 uv;\nvoid main() {\n  uv = gl_Vertex.xy;\n  gl_Position = gl_Vertex;\n}\n"},
          {"a.frag", used + painting("varying vec2 uv;", "paint() * uv.x")},
          {"b.frag", used + painting("", "paint()")},
          {"lib.glsl",
           "vec4 paint() {\n  float level = 1.0;\n#ifdef FOG\n  level = 0.5;\n#endif\n  return tint * level;\n}\n"},
          {"game.c", "void draw() {\n  glUniform4f(glGetUniformLocation(p, \"tint\"), 1, 0, 0, 1);\n}\n"}};
}

TEST(Diagnostics, FollowUnsavedTextInEveryKindOfFile) {
  const Files files = two_shaders();
  Client client(files);
  for (const auto& [name, from, to, finding] :
       std::vector<std::array<std::string, 4>>{{"lib.glsl", "0.5", "oops", "glsl-compile lib.glsl:4"},
                                               {"a.vert", "uv", "st", "glsl-link a.frag:3"},
                                               {"shaders.xml", "</shaders>", "", "xml-syntax shaders.xml:13"},
                                               {"shaders.xml", "b.frag", "c.frag", "missing-file shaders.xml:8"},
                                               {"game.c", "tint", "tnit", "app-misspelt-name game.c:2"}}) {
    client.type(name, replace_all(files.at(name), from, to));
    expect_published(client, {finding});
    client.close(name);
    expect_published(client, {});
  }
}

TEST(Diagnostics, AHalfTypedFaultStaysOneFinding) {
  const std::string entry =
      "<shader><name>@</name><fragment_shader><file_name variable=\"@\">g.c</file_name></fragment_shader></shader>\n";
  const std::string source = "const char* @ = STRINGIFY(\nvoid main() { gl_FragColor = vec4(1.0); }\n);\n";
  Client strings(
      {{"shaders.xml", manifest_of(replace_all(entry, "@", "a") + replace_all(entry, "@", "b"))},
       {"g.c", replace_all(replace_all(source, "@", "a"), "vec4(", "vec4(sin(") + replace_all(source, "@", "b")}});
  expect_published(strings, {"glsl-compile g.c:2"});

  Client entries(
      {{"shaders.xml", manifest_of(tag("defaults", sources("g.c")) +
                                   shader("a", {"a.frag"}, {runtime("tint", "Vec4")}) + shader("b", {"b.frag"}))},
       {"a.frag", tinted},
       {"b.frag", white},
       {"g.c", "void f() { glGetUniformLocation(p, \"tint\"); }"}});
  expect_published(entries, {"schema shaders.xml:5"});
}

TEST(Diagnostics, CarryTheirNotes) {
  Client client(
      with(two_shaders(),
           {{"lib.glsl", "vec4 paint() { \n#ifdef FOG\n/* \xF0\x9F\x98\x80 */   oops;\n#endif\nreturn tint; }"}}));
  ASSERT_TRUE(client.await([&] { return !client.findings().empty(); }));
  const Json found = client.diagnostics["lib.glsl"][0];
  EXPECT_EQ(found["range"],
            Json::parse(R"({"start": {"line": 2, "character": 11}, "end": {"line": 2, "character": 15}})"));
  EXPECT_THAT(found["message"], HasSubstr("only with FOG"));
  EXPECT_EQ(found["relatedInformation"][0]["location"]["uri"], client.uri("a.frag"));
}

TEST(Diagnostics, FollowTheDisk) {
  Client client(Files{{"my gfx/a.frag", tinted}});
  client.sandbox.write({{"my gfx/shaders.xml", manifest_of(shader("s", {"a.frag", "b.vert"}))}});
  expect_published(client, {"missing-file my gfx/shaders.xml:3"});
  client.sandbox.write({{"my gfx/b.vert", "void main() { gl_Position = gl_Vertex; }"}});
  expect_published(client, {"unset-uniform my gfx/a.frag:1"});
  client.sandbox.must("rm */shaders.xml");
  expect_published(client, {});
}

TEST(Diagnostics, CoverFilesOutsideAManifestAndManifestsOfOtherNames) {
  Client client({{"new.frag", painting("", "oops")},
                 {"part.glsl", "vec4 f() { return tint; }"},
                 {"a.frag", tinted},
                 {"game.xml", manifest_of(shader("s", {"a.frag"}))}});
  for (const char* name : {"part.glsl", "new.frag", "game.xml"}) client.open(name);
  expect_published(client, {"glsl-compile new.frag:2", "unset-uniform a.frag:1"});
  client.type("new.frag", reads_unset);
  expect_published(client, {"uninitialized-read new.frag:3", "unset-uniform a.frag:1"});
  client.close("new.frag");
  expect_published(client, {"unset-uniform a.frag:1"});
}

TEST(Diagnostics, LeaveOutAnOpenFileThatTheManifestIgnores) {
  Client client({{"shaders.xml", manifest_of("<defaults><ignore><path>old/**</path></ignore></defaults>" +
                                             shader("s", {"gone.frag"}))},
                 {"old/a.frag", reads_unset},
                 {"new.frag", reads_unset}});
  for (const char* name : {"old/a.frag", "new.frag"}) client.open(name);
  expect_published(client, {"missing-file shaders.xml:3", "uninitialized-read new.frag:3"});
}

TEST(Diagnostics, KeepTheBomThatAnEditorHides) {
  Client client(fragment("\xEF\xBB\xBF" + white));
  client.type("a.frag", reads_unset);
  expect_published(client, {"source-encoding a.frag:1", "uninitialized-read a.frag:3"});
}

TEST(Diagnostics, ReachAFileUnderAnyOfItsNames) {
  Client client(fragment("oops"));
  client.sandbox.must("mv a.frag real.frag; ln -s real.frag a.frag");
  client.type("real.frag", tinted);
  expect_published(client, {"unset-uniform real.frag:1"});
}

TEST(Diagnostics, HonorTheBaselineAndDeniedRules) {
  Client client(fragment(reads_unset), "--baseline known.json --deny inactive-uniform");
  ASSERT_TRUE(
      client.await([&] { return contains(client.shown, "cannot find the baseline") && !client.findings().empty(); }));
  client.sandbox.must("shadertool validate --baseline known.json --update-baseline");
  expect_published(client, {});
  client.type("a.frag", "uniform vec4 tint;\n" + reads_unset);
  client.type("shaders.xml", manifest_of(shader("s", {"a.frag"}, {red_tint})));
  expect_published(client, {"inactive-uniform shaders.xml:5"});
  EXPECT_EQ(client.diagnostics["shaders.xml"][0]["severity"], 1);
}

TEST(Diagnostics, AHungCompilerHoldsUpNeitherAnswersNorNewerText) {
  Client client(two_shaders(), "--timeout 100000");
  client.type("b.frag", doubling_macros());
  EXPECT_THAT(client.ask_at("hover", "a.frag", "vec4 ti^nt").dump(), HasSubstr("uniform vec4 tint"));
  client.type("a.vert", replace_all(client.text("a.vert"), "gl_Vertex.xy", "oops"));
  expect_published(client, {"glsl-compile a.vert:3"});
  client.type("b.frag", white);
  expect_published(client, {"glsl-compile a.vert:3", "unknown-uniform shaders.xml:10"});
}

TEST(Diagnostics, AHungOrCrashedCompilerCostsOneFinding) {
  Client client(two_shaders(), "--timeout 3");
  client.type("b.frag", doubling_macros());
  expect_published(client, {"limit-exceeded shaders.xml:7"});
  std::string sum = "gl_FragCoord.x";
  for (int i = 0; i < 200000; ++i) sum += "+gl_FragCoord.x";
  Client other(two_shaders(), "--timeout 300");
  other.type("b.frag", painting("", "vec4(" + sum + ")"));
  expect_published(other, {"compiler-crash shaders.xml:7"});
  other.close("b.frag");
  expect_published(other, {});
}

/// "rule file:line:column message" for each, sorted.
Strings published_in_full(const Client& client) {
  Strings all;
  for (const auto& [name, list] : client.diagnostics) {
    for (const Json& one : list) {
      const std::string message = one["message"];
      const Json& start = one["range"]["start"];
      all.push_back(fmt::format("{} {}:{}:{} {}", one["code"].get<std::string>(), name, start["line"].get<int>() + 1,
                                start["character"].get<int>() + 1, message.substr(0, message.find('\n'))));
    }
  }
  std::ranges::sort(all);
  return all;
}

Strings validated_in_full(const Client& client, const Files& files) {
  Files now;
  for (const auto& file : files) now[file.first] = client.text(file.first);
  Strings all;
  const Json output = Sandbox(now).run("validate --cache-dir " + client.sandbox.path("../other-cache").string()).json();
  for (const Json& one : output["diagnostics"]) {
    all.push_back(fmt::format("{} {}:{}:{} {}", one["rule"].get<std::string>(), one["file"].get<std::string>(),
                              one["line"].get<int>(), one["column"].get<int>(),
                              printable(one["message"].get<std::string>())));
  }
  std::ranges::sort(all);
  return all;
}

TEST(Diagnostics, EqualThoseOfValidateAfterRandomEdits) {
  const Files files = two_shaders();
  const Strings words{"",   "",  "tint",     "uv",       ";",
                      "\n", "}", "float x;", "vec3",     "0",
                      "\"", "<", "// ",      "#endif\n", "#include \"b.frag\"\n"};
  const auto below = [](size_t count) { return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, count)); };
  Client client(files);
  expect_property(40, [&] {
    for (size_t edits = below(4) + 1; edits > 0; --edits) {
      const auto& [name, original] = *std::next(files.begin(), static_cast<std::ptrdiff_t>(below(files.size())));
      const size_t action = below(8);
      std::string text = client.text(name);
      const size_t offset = below(text.size() + 1);
      const size_t length = std::min(below(5), text.size() - offset);
      const std::string& word = words[below(words.size())];
      if (action < 3) client.replace(name, offset, length, word);
      if (action == 3) client.sandbox.write({{name, text.replace(offset, length, word)}});
      if (action == 4) client.close(name);
      if (action > 4) client.type(name, original);
    }
    // Left broken, the manifest would hide all else.
    if (below(2) == 0) client.type("shaders.xml", files.at("shaders.xml"));
    const Strings expected = validated_in_full(client, files);
    client.notify("workspace/didChangeWatchedFiles", Json::object());
    // A hover waits for the check, so that findings which are about to change cannot pass.
    client.ask("textDocument/hover",
               {{"textDocument", {{"uri", client.uri("a.frag")}}}, {"position", position_in("", 0)}});
    client.await([&] { return published_in_full(client) == expected; });
    RC_ASSERT(published_in_full(client) == expected);
  });
}

}  // namespace
}  // namespace shadertool::test
