#include "base/format.hpp"
#include "base/text.hpp"
#include "support/applications.hpp"
#include "support/client.hpp"

namespace shadertool::test {
namespace {

using ::testing::Contains;
using ::testing::IsSupersetOf;

Files lit_scene() {
  return {{"shaders.xml", manifest_of(tag("defaults", sources("game.c")) +
                                      shader("wall", {"a.vert", "a.frag"},
                                             {runtime("tint", "vec4"), uniform("lights[0].power", "float", "2")},
                                             "<preview><set>tint=1,0,0,1</set></preview>") +
                                      shader("sky", {"b.frag"}, {red_tint}))},
          {"a.vert",
           "#version 330\nuniform vec4 tint;\nlayout(location = 0) in vec4 location;\nout vec2 uv;\n"
           "float scale() { return 2.0; }\nvoid main() { uv = tint.xy * scale(); gl_Position = location; }\n"},
          {"a.frag", R"(#version 330
// What it is painted in.
uniform vec4 tint;
#include "lib.glsl"
layout(std140) uniform Camera { float near; mat4 view; } camera;
in vec2 uv;
out vec4 result;
float scale() { return 3.0; }
void main() {
  vec4 base = paint() * scale() * camera.view;
  for (int i = 0; i < 1; i++) { vec4 tint = tint * lights[i].power; base += tint; }
  result = base * uv.x;
}
)"},
          {"lib.glsl",
           "struct Light { float power; };\nuniform Light lights[1];\n#define TINTED(c) (c * tint)\nvec4 paint() { "
           "return TINTED(vec4(1.0)); }\n"},
          {"b.frag", tinted},
          {"game.c", "void draw() {\n  glGetUniformLocation(p, \"tint\");\n}\nvoid menu() { label(\"tint\"); }\n"}};
}

Strings places_in(const Client& client, const Json& response) {
  Strings places;
  for (const Json& location : response.at("result"))
    places.push_back(
        fmt::format("{}:{}", client.name_of(location["uri"]), location["range"]["start"]["line"].get<int>() + 1));
  return places;
}

Strings labels_in(const Json& response) {
  Strings labels;
  for (const Json& item : response.at("result")) labels.push_back(item["label"]);
  return labels;
}

TEST(Hover, TellsTheDeclarationAndWhoSetsIt) {
  Client client(lit_scene());
  client.await([&] { return client.open("a.frag"), client.diagnostics.contains("a.frag"); });
  const auto hover = [&](const std::string& name, const std::string& marked) {
    return client.ask_at("hover", name, marked)["result"]["contents"]["value"].get<std::string>();
  };
  EXPECT_EQ(hover("a.frag", "= ti^nt"),
            "// What it is painted in.\nuniform vec4 tint\n\nset by the application\ngame.c:2: glGetUniformLocation(p, "
            "\"tint\");");
  EXPECT_THAT(hover("a.frag", "camera.vi^ew"),
              HasSubstr("mat4 view\n\noffset 16, 64 bytes, column stride 16 in Camera (std140)"));
  EXPECT_THAT(hover("a.frag", "+= tint^"), ::testing::StartsWith("vec4 tint = tint * lights[i].power\n"));
  EXPECT_THAT(hover("a.frag", "^lights"), HasSubstr("lights[0].power set to 2"));
  EXPECT_THAT(hover("b.frag", "= ^tint"), HasSubstr("set to 1, 0, 0, 1"));
  EXPECT_THAT(hover("a.vert", "gl_^Position"), HasSubstr("vec4 gl_Position"));
  EXPECT_THAT(hover("shaders.xml", "[0].po^wer"), HasSubstr("float power"));
  EXPECT_THAT(hover("game.c", "p, \"^tint"), HasSubstr("uniform vec4 tint"));
  EXPECT_TRUE(client.ask_at("hover", "a.frag", "pai^nted")["result"].is_null());
}

TEST(Definition, FollowsScopesIncludesAndTheOtherFiles) {
  Client client(lit_scene());
  client.await([&] { return client.open("a.frag"), client.diagnostics.contains("a.frag"); });
  client.type("a.frag", client.text("a.frag") + "\n");
  EXPECT_THAT(places_in(client, client.ask_at("definition", "a.frag", "#^include")), ElementsAre("lib.glsl:1"));
  for (const auto& [name, marked, places] : std::vector<std::tuple<std::string, std::string, Strings>>{
           {"a.frag", "= ^tint", {"a.frag:3"}},
           {"a.frag", "+= ^tint", {"a.frag:11"}},
           {"a.frag", "].^power", {"lib.glsl:1"}},
           {"a.frag", "^paint()", {"lib.glsl:4"}},
           {"a.frag", "lib.^glsl", {"lib.glsl:1"}},
           {"a.vert", "(^location", {}},
           {"lib.glsl", "* ^tint", {"a.frag:3"}},
           {"shaders.xml", "b.^frag", {"b.frag:1"}},
           {"shaders.xml", "^lights", {"lib.glsl:2"}},
           {"game.c", "p, \"^tint", {"a.frag:3", "a.vert:2", "b.frag:1"}}}) {
    EXPECT_EQ(places_in(client, client.ask_at("definition", name, marked)), places) << marked;
  }
}

TEST(References, CrossStagesOnlyWhereTheLinkerDoes) {
  Client client(lit_scene());
  const auto references = [&](const std::string& name, const std::string& marked) {
    return places_in(client, client.ask_at("references", name, marked, {{"context", {{"includeDeclaration", true}}}}));
  };
  EXPECT_THAT(references("a.frag", "^uv.x"), ElementsAre("a.frag:6", "a.frag:12", "a.vert:4", "a.vert:6"));
  EXPECT_THAT(references("a.frag", "* ^scale"), ElementsAre("a.frag:8", "a.frag:10"));
  EXPECT_THAT(references("a.frag", "+= ^tint"), ElementsAre("a.frag:11", "a.frag:11"));
  EXPECT_THAT(references("lib.glsl", "^power"), ElementsAre("a.frag:11", "lib.glsl:1", "shaders.xml:6"));
}

TEST(Outline, ListsGlobalsAndEntries) {
  Client client(lit_scene());
  const auto outline = [&](const std::string& name) {
    Strings names;
    const Json response = client.ask("textDocument/documentSymbol", {{"textDocument", {{"uri", client.uri(name)}}}});
    for (const Json& item : response["result"]) {
      names.push_back(item["name"]);
      for (const Json& child : item["children"]) names.back() += " " + child["name"].get<std::string>();
    }
    return names;
  };
  EXPECT_THAT(outline("a.frag"), ElementsAre("tint", "Camera near view", "camera", "uv", "result", "scale", "main"));
  EXPECT_THAT(outline("shaders.xml"), ElementsAre("wall tint lights[0].power", "sky tint"));
  client.type("b.frag",
              "#ifdef A\nvec4 f(int a) {\n#else\nvec4 f() {\n#endif\n  float x; }\nvoid open() { if (x) "
              "{\nuniform\nvoid main() {}\nconst float k[2] = float[](1., 2.), m = 1.;");
  EXPECT_THAT(outline("b.frag"), ElementsAre("f", "open", "main", "k", "m"));
}

TEST(Completion, OffersWhatIsInScopeInThatLanguageWhileTheFileDoesNotParse) {
  Client client(lit_scene());
  const auto complete = [&](const std::string& name, const std::string& marked) {
    client.type(name, replace_all(marked, "^", ""));
    return labels_in(client.ask_at("completion", name, marked));
  };
  const std::string head =
      "#version 330\n#include \"lib.glsl\"\nvoid other(int hidden) { int gone; }\nvoid main() {\n  vec3 here = \n  "
      "float lacks_semicolon = 1.0\n";
  const Strings names = complete("a.frag", head + "  { int closed; }\n  mix(he^\n  int later;");
  EXPECT_THAT(names, IsSupersetOf({"here", "lacks_semicolon", "lights", "paint", "TINTED", "Light", "texture",
                                   "gl_FragCoord", "uvec2", "switch"}));
  for (const char* absent : {"hidden", "gone", "closed", "later", "power", "gl_VertexID", "gl_ModelViewMatrix", "dvec2",
                             "textureGather", "gl_MaxLights", "imageLoad", "attribute"})
    EXPECT_THAT(names, Not(Contains(absent)));
  EXPECT_THAT(complete("a.frag", head + "  lights[int(here.x)].^"), ElementsAre("power"));
  EXPECT_THAT(complete("a.frag", head + "  here.^"), ::testing::AllOf(Contains("xyz"), Not(Contains("w"))));
  EXPECT_THAT(complete("a.frag", head + "  // he^"), IsEmpty());
  EXPECT_THAT(complete("a.frag", head + "  1.^"), IsEmpty());
  EXPECT_THAT(complete("a.frag", "#include \"not there\nuniform vec4 own;\nvoid main() { ^"), Contains("own"));

  const Strings es = complete("b.frag", es100 + "void main() { ^");
  EXPECT_THAT(es, IsSupersetOf({"texture2D", "gl_FragColor", "gl_FragData", "mediump", "samplerCube"}));
  for (const char* absent :
       {"texture", "dFdx", "uint", "sampler3D", "gl_Color", "switch", "beginInvocationInterlockARB", "debugPrintfEXT"})
    EXPECT_THAT(es, Not(Contains(absent)));
  EXPECT_THAT(complete("b.frag", "#version 100\n#extension GL_OES_standard_derivatives : enable\nvoid main() { ^"),
              Contains("dFdx"));
  EXPECT_THAT(complete("b.frag", "void main() { gl_LightSource[0].^"), Contains("diffuse"));
}

TEST(Completion, KnowsTheEnginesTextAndGlslInStrings) {
  Client toy(fragment("void mainImage(out vec4 color, vec2 at) { color = }", {}, "<engine>shadertoy</engine>"));
  EXPECT_THAT(labels_in(toy.ask_at("completion", "a.frag", "= ^}")), IsSupersetOf({"iTime", "at"}));
  Client host(
      {{"shaders.xml",
        manifest_of("<shader><name>s</name><fragment_shader><file_name>a.c</file_name></fragment_shader></shader>")},
       {"a.c",
        "const char* source =\n\"uniform vec4 tint;\\n\"\n\"void main() { gl_FragColor = ti; }\";\nint outside;"}});
  EXPECT_THAT(labels_in(host.ask_at("completion", "a.c", "= ti^;")), Contains("tint"));
  EXPECT_THAT(labels_in(host.ask_at("completion", "a.c", "out^side")), IsEmpty());
}

TEST(Rename, ChangesAllThatHasToAgreeAndNothingElse) {
  const Files files = lit_scene();
  for (const auto& [name, marked] :
       Files{{"a.vert", "vec4 ^tint"}, {"shaders.xml", "<name>^tint"}, {"game.c", "p, \"^tint"}}) {
    Client client(files);
    client.apply(client.ask_at("rename", name, marked, {{"newName", "shade"}}).at("result"));
    for (const auto& [file, text] : files) {
      std::string expected = replace_all(text, "tint", "shade");
      for (const std::string kept : {"{ vec4 @", "+= @", "label(\"@"})
        expected = replace_all(expected, replace_all(kept, "@", "shade"), replace_all(kept, "@", "tint"));
      EXPECT_EQ(client.text(file), expected) << marked;
    }
    EXPECT_TRUE(client.await([&] { return contains(client.shown, "left 'tint' as it is at game.c:4"); }));
  }
}

TEST(Rename, KeepsEachWayOfNamingWorking) {
  for (const auto& [name, before, after] : std::vector<std::array<std::string, 3>>{
           {"g.js", "const tint = 1; make({ uniforms: { tint } });",
            "const tint = 1; make({ uniforms: { shade: tint } });"},
           {"g.js", "material.uniforms.tint.value = tint;", "material.uniforms.shade.value = tint;"},
           {"g.c", "void f() { use(SHADER_s_UNIFORM_tint); }", "void f() { use(SHADER_s_UNIFORM_shade); }"},
           {"g.json", "{\"tint\": [1, 0, 0, 1]}", "{\"shade\": [1, 0, 0, 1]}"}}) {
    Client client(game(name, before));
    client.apply(client.ask_at("rename", "a.frag", "^tint", {{"newName", "shade"}}).at("result"));
    EXPECT_EQ(client.text(name), after);
  }
}

TEST(Rename, TakesAPrefixForProofAndTellsOfMembersThatItLeaves) {
  Client prefixed(game("g.js", "make({ uMap: a });\nfilter.uniforms.uMap = b;", painting("uniform vec4 uMap;", "uMap"),
                       {runtime("uMap", "vec4")}));
  prefixed.apply(prefixed.ask_at("rename", "a.frag", "^uMap", {{"newName", "uLut"}}).at("result"));
  EXPECT_THAT(prefixed.text("g.js"), Not(HasSubstr("uMap")));
  Client aliased(game("g.js", "const u = make({ uniforms: { tint: 1 } });\nu.tint = 2;"));
  EXPECT_TRUE(aliased.ask_at("rename", "a.frag", "^tint", {{"newName", "shade"}}).contains("result"));
  EXPECT_TRUE(aliased.await([&] { return contains(aliased.shown, "g.js:2"); }));
}

TEST(Rename, ChangesOnlyTheSurestWordsAndTellsOfTheRest) {
  const std::string glsl = painting("uniform vec4 tint, time, scale;", "tint * time * scale");
  const Strings entries{runtime("tint", "vec4"), runtime("time", "vec4"), runtime("scale", "vec4")};
  for (const auto& [name, code, says] : std::vector<std::array<std::string, 3>>{
           {"g.py", "program['@'].value = 1\nx = cfg['tint']\nprogram['time'].value = 2",
            "left 'tint' as it is at g.py:2"},
           {"g.js", "gl.getUniformLocation(p, '@');\nconst all = ['time', 'tint', 'scale'];",
            "left 'tint' as it is at g.js:2"},
           {"g.js", "loc = gl.getUniformLocation(p, '@');\nuse(all.tint);", "left 'tint' as it is at g.js:2"},
           {"g.c", "struct U { int tint; };\nvoid f() { GET_UNIFORM(@); }", "left 'tint' as it is at g.c:1"},
           {"g.c", R"(const char* names[] = {"time", "@", "scale"};)", "changed 'tint' at g.c:1 on a guess"},
           {"g.c", "char name[] = \"tinX\";", "no <source> spells it"}}) {
    Client client(game(name, replace_all(code, "@", "tint"), glsl, entries));
    client.apply(client.ask_at("rename", "a.frag", "^tint", {{"newName", "shade"}}).at("result"));
    EXPECT_EQ(client.text(name), replace_all(code, "@", "shade"));
    client.ask_at("hover", "a.frag", "^time");
    EXPECT_THAT(client.shown, HasSubstr(says)) << code;
  }
}

TEST(Rename, FollowsTheCallsThatNameOutputs) {
  const std::string code =
      "void f() { const char* v[] = {\"$\"}; glTransformFeedbackVaryings(p, 1, v, 0); glBindFragDataLocation(p, 0, "
      "\"@\"); }";
  Client client(
      with(program({{"a.vert", "#version 330\nout float kept;\nvoid main() { kept = 1.0; gl_Position = vec4(1.0); }"},
                    {"a.frag", "#version 330\nout vec4 color;\nvoid main() { color = vec4(1.0); }"}},
                   {}, sources("g.c")),
           {{"g.c", replace_all(replace_all(code, "$", "kept"), "@", "color")}}));
  client.apply(client.ask_at("rename", "a.vert", "^kept", {{"newName", "fed"}}).at("result"));
  client.apply(client.ask_at("rename", "a.frag", "^color", {{"newName", "result"}}).at("result"));
  EXPECT_EQ(client.text("g.c"), replace_all(replace_all(code, "$", "fed"), "@", "result"));
}

TEST(Rename, FollowsALocalThroughASharedChunkAndAQualifierThroughAMacro) {
  const std::string head = "#define VARYING varying\nVARYING vec4 @;\n";
  const std::string body = "void main() {\n  vec4 $ = @;\n#include \"end.glsl\"\n}\n";
  const auto project = [&](const std::string& varying, const std::string& local) {
    Files files{{"shaders.xml", manifest_of(shader("a", {"a.vert", "a.frag"}) + shader("b", {"a.vert", "b.frag"}))},
                {"a.vert", head + "void main() { gl_Position = @ = gl_Vertex; }"},
                {"a.frag", head + body},
                {"b.frag", head + "void other() { float color; }\n" + body},
                {"end.glsl", "gl_FragColor = $;\n"}};
    for (auto& file : files) file.second = replace_all(replace_all(file.second, "@", varying), "$", local);
    return files;
  };
  Client client(project("shade", "color"));
  client.apply(client.ask_at("rename", "a.frag", "vec4 ^color", {{"newName", "result"}}).at("result"));
  client.apply(client.ask_at("rename", "a.frag", "= ^shade", {{"newName", "light"}}).at("result"));
  for (const auto& [name, text] : project("light", "result")) EXPECT_EQ(client.text(name), text);
}

TEST(Rename, LeavesAStringThatNamesAnotherKindOfThing) {
  const Files files{{"shaders.xml", manifest_of(tag("defaults", sources("g.c")) + shader("a", {"a.frag"}) +
                                                shader("b", {"b.frag"}, {runtime("tint", "vec4")}))},
                    {"a.frag", "#version 330\nout vec4 tint;\nvoid main() { tint = vec4(1.0); }"},
                    {"b.frag", tinted},
                    {"g.c", "void f() { glGetUniformLocation(p, \"tint\"); }"}};
  Client client(files);
  EXPECT_EQ(client.ask_at("rename", "a.frag", "^tint", {{"newName", "color"}})["result"]["changes"].size(), 1U);
}

TEST(Rename, LeavesAnotherShadersUniformOfTheSameName) {
  Client client(
      {{"shaders.xml", manifest_of(shader("a", {"a.frag"}, {red_tint}) + shader("b", {"b.frag"}, {red_tint}))},
       {"a.frag", tinted},
       {"b.frag", tinted}});
  client.apply(client.ask_at("rename", "b.frag", "^tint", {{"newName", "shade"}}).at("result"));
  EXPECT_EQ(client.text("a.frag"), tinted);
  EXPECT_EQ(client.text("shaders.xml"), manifest_of(shader("a", {"a.frag"}, {red_tint}) +
                                                    shader("b", {"b.frag"}, {uniform("shade", "vec4", "1, 0, 0, 1")})));
}

TEST(Rename, RefusesWhatWouldBreakAProgram) {
  const auto refusal = [](Client& client, const std::string& marked, const std::string& name) {
    return client.ask_at("rename", "a.frag", marked, {{"newName", name}})["error"]["message"].dump();
  };
  Client client(lit_scene());
  for (const auto& [name, says] : Files{{"two words", "not a name"},
                                        {"vec3", "reserves"},
                                        {"gl_x", "reserves"},
                                        {"mix", "built in"},
                                        {"uv", "declared already"},
                                        {"base", "declared already"},
                                        {"location", "declared already"}}) {
    EXPECT_THAT(refusal(client, "vec4 ^tint;", name), HasSubstr(says)) << name;
  }
  EXPECT_THAT(refusal(client, "^main", "x"), HasSubstr("fixes the name"));
  client.type("shaders.xml", replace_all(client.text("shaders.xml"), "values>", "value>"));
  EXPECT_THAT(refusal(client, "vec4 ^tint;", "x"), HasSubstr("mend that first"));

  Client toy(
      fragment("void mainImage(out vec4 color, vec2 at) { color = vec4(iTime); }", {}, "<engine>shadertoy</engine>"));
  EXPECT_THAT(refusal(toy, "^iTime", "x"), HasSubstr("engine"));
  EXPECT_THAT(refusal(toy, "^mainImage", "x"), HasSubstr("engine"));
  Client pieced(game("g.c", "void f() { sprintf(s, \"light%d\", i); glGetUniformLocation(p, s); }",
                     painting("uniform vec4 light0;", "light0"), {runtime("light0", "vec4")}));
  EXPECT_THAT(refusal(pieced, "^light0", "sun"), HasSubstr("from pieces"));
  Client half(fragment(painting("varying vec4 fragColor;", "fragColor"), {}, "<engine>raylib</engine>"));
  EXPECT_THAT(refusal(half, "^fragColor", "x"), HasSubstr("lists no vertex shader"));
  Client taken(game("g.js", "use(shader.program, shader.uniforms.tint, shader.uniforms.old);"));
  EXPECT_THAT(refusal(taken, "^tint", "old"), HasSubstr("'uniforms.old' already"));
  Client macro(fragment("#define COLOR vec4(level)\nvoid main() { float level = 1.0; gl_FragColor = COLOR; }"));
  EXPECT_THAT(refusal(macro, "float ^level", "x"), HasSubstr("a macro hides"));
}

}  // namespace
}  // namespace shadertool::test
