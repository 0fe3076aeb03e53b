#include "base/format.hpp"
#include "manifest/reader.hpp"
#include "support/applications.hpp"

namespace shadertool::test {
namespace {

const std::string plain_vertex = "void main() { gl_Position = ftransform(); }\n";
const std::string moved_vertex = "uniform mat4 model;\nvoid main() { gl_Position = model * gl_Vertex; }\n";

/// Runs `init`, and gives each shader as "files < sources".
Strings adopted_with_sources(const Sandbox& sandbox, const std::string& folder = ".") {
  sandbox.must(fmt::format("shadertool init {0} && shadertool validate --strict {0}/shaders.xml", folder));
  const Manifest read =
      manifest::read_manifest(std::make_shared<SourceFile>("shaders.xml", sandbox.read(folder + "/shaders.xml")));
  Strings shaders;
  for (const ShaderEntry& entry : read.shaders) {
    std::string& text = shaders.emplace_back();
    for (const StageEntry& stage : entry.stages) text += stage.files.front().path.string() + " ";
    text += "<";
    for (const FileRef& source : overlay(read.defaults, entry.settings).application.sources)
      text += " " + source.path.string();
  }
  return shaders;
}

TEST(InitApplication, PairsAndNarrowsAsTheCodeDoes) {
  const Sandbox sandbox(
      {{"wall.frag", tinted},
       {"wall.vert", plain_vertex},
       {"sky.frag", tinted},
       {"solid.vert", moved_vertex},
       {"wall.cpp", R"(void f() { Shader s(load("solid.vert"), load("wall.frag")); s.setVec4("tint", c); })"},
       {"sky.cpp", "auto v = \"wall.vert\";\nauto f = \"sky.frag\";\nvoid g() { s.setVec4(\"tint\", c); }"},
       {"camera.cpp", R"(void h() { s.setMat4("model", m); })"},
       {"menu.cpp", R"(void i() { label("tint"); })"}});
  EXPECT_THAT(adopted_with_sources(sandbox),
              ElementsAre("wall.vert sky.frag < sky.cpp", "solid.vert wall.frag < camera.cpp wall.cpp"));
  EXPECT_THAT(sandbox.read("shaders.xml"),
              HasSubstr("<runtime_uniform><name>model</name><type>mat4</type><auto>world_matrix</auto>"));
  sandbox.must("sed -i s/tint/tnit/ sky.cpp");
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-misspelt-name sky.cpp:3"));
}

TEST(InitApplication, LooksInTheWorkTreeButNotAtOtherPeoplesCode) {
  const std::string code =
      R"(load("a.frag"); gl.getUniformLocation(p, "tint"); fs = `void main() { gl_FragColor = x; }`;)";
  const Sandbox sandbox({{"gfx/a.frag", es100 + tinted},
                         {"src/game.js", R"(load("a.frag"); gl.getUniformLocation(p, "tint");)"},
                         {".gitignore", "out/\n*.gen.js\n"},
                         {"out/game.js", code},
                         {"src/x.gen.js", code},
                         {"gfx/lib.min.js", code},
                         {"gfx/third_party/lib.js", code},
                         {"module/lib.js", code}});
  sandbox.must("git init -q && git init -q module");
  EXPECT_THAT(adopted_with_sources(sandbox, "gfx"), ElementsAre("a.frag < ../src/game.js"));
}

TEST(InitApplication, FindsShadersInStringsAndTheirBaseClasses) {
  const auto java = [](const std::string& text) { return "\"\"\"\n" + text + "\"\"\";\n"; };
  const Sandbox sandbox(
      {{"Filter.java", "class Filter { static String PLAIN_VERTEX = " + java(moved_vertex) +
                           "void f() { glGetUniformLocation(p, \"model\"); } }"},
       {"Tint.java", "class Tint extends Filter { static String TINT_FRAGMENT = " + java(tinted) +
                         "Tint() { super(PLAIN_VERTEX, TINT_FRAGMENT); glGetUniformLocation(p, \"tint\"); } }"},
       {"page.html",
        "<script id=vs type=x-shader/x-vertex>void main() { gl_Position = vec4(0); }"
        "</script><script id=fs type=x-shader/x-fragment>" +
            white + "</script>"},
       {"tool.py", "program = 'void main() { return 0; }'"}});
  EXPECT_THAT(adopted_with_sources(sandbox),
              ElementsAre("Filter.java Tint.java < Filter.java Tint.java", "page.html page.html <"));
}

TEST(InitApplication, TakesTheFileThatBuildsAName) {
  const Sandbox sandbox({{"a.frag", painting("uniform vec4 tint, look_layer_1;", "tint * look_layer_1")},
                         {"game.cpp", R"(void f() { load("a.frag"); glGetUniformLocation(p, "tint"); })"},
                         {"layers.cpp", R"(void g() { std::string n = "look_layer_"; n += text(i); use(n); })"}});
  EXPECT_THAT(adopted_with_sources(sandbox), ElementsAre("a.frag < game.cpp layers.cpp"));
}

TEST(InitApplication, PairsTheStringsOfOneCall) {
  const auto argument = [](const std::string& name, const std::string& text) {
    return name + "='#version 150\\n" + text + "',";
  };
  const std::string ends = argument("vertex_shader", "void main() { gl_Position = vec4(0); }") +
                           argument("fragment_shader", "out vec4 o; void main() { o = vec4(1); }");
  const std::string geometry =
      argument("geometry_shader", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}");
  EXPECT_THAT(adopted_with_sources(Sandbox(Files{{"a.py", "program(" + ends + ")\nprogram(" + ends + geometry + ")"}})),
              ElementsAre("a.py a.py <", "a.py a.py a.py <"));
}

TEST(InitApplication, NamesTheSettersThatTheSourcesDoNotDefine) {
  const Sandbox sandbox({{"a.frag", tinted},
                         {"gl.h", "void wireUp(int unit, const char* name) { glGetUniformLocation(p, name); }"},
                         {"game.c", R"(void f() { load("a.frag"); wireUp(0, "tint"); })"}});
  EXPECT_THAT(adopted_with_sources(sandbox), ElementsAre("a.frag < game.c"));
  EXPECT_THAT(sandbox.read("shaders.xml"), HasSubstr("<setter>wireUp</setter>"));
}

TEST(InitApplication, KeepsASlipThatIsThereAlready) {
  const Sandbox sandbox({{"a.frag", tinted}, {"game.c", R"(void f() { load("a.frag"); s.setVec4("tnit", c); })"}});
  sandbox.must("shadertool init");
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-misspelt-name game.c:1"));
}

TEST(InitApplication, IsAddedByAnUpdate) {
  const Sandbox sandbox(with(fragment(tinted, {runtime("tint", "vec4")}),
                             {{"game.c", R"(void f() { load("a.frag"); s.setVec4("tint", c); })"}}));
  sandbox.must(
      "shadertool init --update && cp shaders.xml once && shadertool init --update && cmp once shaders.xml && sed -i "
      "s/tint/tnit/ game.c");
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("app-misspelt-name game.c:1"));
}

}  // namespace
}  // namespace shadertool::test
