#include "base/format.hpp"
#include "support/applications.hpp"

namespace shadertool::test {
namespace {

const std::string sets_tint = R"(void f() { s.setVec4("tint", c); })";

Files listing(const std::string& source, const Files& files) {
  return with(fragment(tinted, {runtime("tint", "vec4")}, sources(source)), files);
}

TEST(Sources, AreFilesFoldersAndGlobs) {
  const Files deep{{"src/a/b/g.cpp", sets_tint}};
  const Strings missing{"missing-file shaders.xml:3"};
  for (const char* source :
       {"src", "src/", ".", "src/**/*.cpp", "**.cpp", "src/*/b", R"(src\a\b\*.{h,cpp})", "**/b/g.cpp"})
    expect_scenarios({{source, listing(source, deep)}});
  expect_scenarios({
      {"too shallow", listing("src/*.cpp", deep), missing, "matches no file"},
      {"misspelt", listing("src/a/b/g.cp", deep), missing, "did you mean"},
      {"signs in a name", listing("[id]/g.cpp", {{"[id]/g.cpp", sets_tint}})},
      {"binary", listing("g.dat", {{"g.dat", std::string("tint\0", 5)}}), missing, "not a text file"},
      {"outside", listing("/etc/*.conf", {}), {"outside-project shaders.xml:3"}},
      {"silenced", listing("gone", {}), {"not-checked shaders.xml:3"}, "", "validate --allow missing-file"},
  });
}

TEST(Sources, LeaveOutWhatOnlyRepeatsTheShader) {
  const Sandbox sandbox(listing(
      ".",
      {{"g.c", "int x;"}, {"old.frag", tinted}, {"node_modules/x.js", "f('tint')"}, {"b/CMakeCache.txt", "tint"}}));
  sandbox.must(
      "for i in 1 2; do shadertool report -o r.json && shadertool header -o s.h && shadertool render -o out && "
      "shadertool validate --depfile x.d || exit; done");
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-unset-uniform a.frag:1"));
  sandbox.write({{"g.c", "char* name = SHADER_S_UNIFORM_tint;"}});
  EXPECT_THAT(sandbox.run().findings(), IsEmpty());
  EXPECT_THAT(sandbox.shell("shadertool report -o g.c").err, HasSubstr("which is an input"));
}

TEST(Sources, MayBeSavedInAnyWay) {
  const Sandbox sandbox(listing("g.cs", {{"plain", "// \"tint\"\nvoid F() { s.SetVec4(\"tnit\", c); }\n"}}));
  for (const char* save :
       {"iconv -t UTF-16", "iconv -t UTF-16BE", "tr '\\n' '\\r'", R"(sed 's/$/\r/; 1s/^/\xEF\xBB\xBF/')"}) {
    sandbox.must(fmt::format("{} <plain >g.cs", save));
    EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-misspelt-name g.cs:2")) << save;
  }
}

TEST(Sources, CountForAllTheirShadersWhicheverAreSelected) {
  const Sandbox sandbox(
      {{"shaders.xml",
        manifest_of(tag("defaults", sources("g.c")) + shader("a", {"a.frag"}, {runtime("tint", "vec4")}) +
                    shader("b", {"b.frag"}, {runtime("glow", "vec4"), runtime("shadow", "vec4")}))},
       {"a.frag", tinted},
       {"b.frag", "#include \"b.inc\"\n" + painting("uniform vec4 shadow;", "glow + shadow")},
       {"b.inc", "uniform vec4 glow, spare;"},
       {"g.c", sets_tint + "\nvoid g() { s.setVec4(\"glow\"); s.setVec4(\"spare\"); s.setVec4(\"shadwo\"); }"}});
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-misspelt-name g.c:2"));
  EXPECT_THAT(sandbox.run("validate --shard 1/2").findings(), IsEmpty());
  EXPECT_THAT(sandbox.run("validate --shader b").findings(), ElementsAre("app-misspelt-name g.c:2"));
}

TEST(Sources, CannotFloodTheOutputAndCanBeSilenced) {
  std::string code = sets_tint + " void g() { s.setVec4(\"old\"); } // shadertool: allow app-unknown-name\n";
  for (int i = 0; i < 50; ++i) code += fmt::format("int a{0} = glGetUniformLocation(p, \"name{0}\");\n", i);
  const Ran ran = Sandbox(game("g.c", code)).run();
  EXPECT_EQ(ran.findings().size(), 20);
  EXPECT_EQ(ran.findings().front(), "app-unknown-name g.c:2");
  EXPECT_THAT(ran.out, HasSubstr("30 more like it"));
}

TEST(Sources, GiveTheSameFindingsFromTheCache) {
  const Sandbox sandbox(game(
      "g.c", "// " + std::string(40000, 'x') + "\nvoid f() { glUniform1f(glGetUniformLocation(p, \"tint\"), 1); }"));
  const std::string first = sandbox.run().out;
  EXPECT_THAT(first, HasSubstr("app-uniform-type"));
  EXPECT_EQ(sandbox.run().out, first);
  sandbox.must("touch -r g.c time; sed -i s/1f/4f/ g.c; touch -r time g.c");
  EXPECT_THAT(sandbox.run().findings(), IsEmpty());
}

TEST(Sources, AreInTheReportAndTheDepfile) {
  const Sandbox sandbox(listing("src", {{"src/g.c", "\n" + sets_tint}}));
  EXPECT_EQ(sandbox.run("report").json()["programs"][0]["uniforms"][0]["named_at"],
            Json::parse(R"([{"file": "src/g.c", "line": 2, "column": 23}])"));
  sandbox.must("shadertool validate --depfile ok.d && grep -q '/src:$' ok.d && grep -q '/src/g.c:$' ok.d");
}

TEST(RuntimeUniforms, MaySayWhatTheyHold) {
  const auto meaning = [](const char* type, const char* automatic) {
    return fragment(es100 + painting("uniform float t;", "vec4(t)"),
                    {tag("runtime_uniform", tag("name", "t") + tag("type", type) + tag("auto", automatic))});
  };
  expect_scenarios({{"time", meaning("float", "time"), {"mediump-time a.frag:3"}},
                    {"a texture", meaning("float", "texture"), {"auto-parameter shaders.xml:5"}}});
}

}  // namespace
}  // namespace shadertool::test
