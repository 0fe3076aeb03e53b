#include "base/format.hpp"

#include "base/text.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string alone = "validate --no-driver";

TEST(Compile, TakesEveryVersion) {
  Files files;
  std::string entries;
  for (const auto version :
       split("100,110,120,130,140,150,150 compatibility,300 es,310 es,320 es,330,400,410,420,430,440,450 core,460",
             ',')) {
    const std::string name = fmt::format("{}.vert", version);
    files[name] = fmt::format("#version {}\nvoid main() {{ gl_Position = vec4(sin(1.0)); }}\n", version);
    entries += shader(version, {name});
  }
  files["shaders.xml"] = manifest_of(entries);
  expect_scenarios({{"all", files}});
}

TEST(Compile, WordsErrorsPlainly) {
  const auto body = [](const std::string& code) {
    return fragment("#version 120\nuniform vec3 normal;\nvoid main() {\n" + code + "\n}\n");
  };
  const Strings at{"glsl-compile a.frag:4"};
  expect_scenarios({
      {"variable", body("vec3 n = nromal;"), at, "'nromal' is not declared; did you mean 'normal'?"},
      {"built-in", body("vec3 n = normalise(normal);"), at, "did you mean 'normalize'?"},
      {"type", body("Vec3 n;"), at, "'Vec3' is not a type; did you mean 'vec3'?"},
      {"conversion", body("vec4 n = normal;"), at, "cannot convert vec3 to vec4"},
      {"operator", body("mat2(1.0) * normal;"), at, "cannot apply '*' to mat2 and vec3"},
      {"overload", body("dot(normal, 1.0);"), at, "no overload of 'dot' takes (vec3, float)"},
      {"newer function", body("round(normal);"), at, "it needs GLSL 1.30"},
      {"semicolon", body("float x = 1.0\nx += 1.0;"), {"glsl-compile a.frag:5"}, "is a ';' missing"},
      {"brace", fragment("void main() {\n"), {"glsl-compile a.frag:1"}, "ends too early"},
      {"precision",
       fragment("#version 100\nfloat x;\nfloat y;"),
       {"glsl-compile a.frag:2"},
       "precision mediump float;"},
  });
}

TEST(Compile, TellsEachFaultOnceAndAllOfThem) {
  expect_scenarios({
      {"independent",
       fragment("void main() {\n  vec3 a = one;\n  vec4 b = a;\n  float c = two(\n    1.0).x;\n}"),
       {"glsl-compile a.frag:2", "glsl-compile a.frag:3", "glsl-compile a.frag:4"}},
      {"later uses of an unknown name",
       fragment("void main() {\n  vec3 a = c.rgb;\n  vec3 b = c.rgb;\n}"),
       {"glsl-compile a.frag:2"}},
      {"a failed constant",
       fragment("uniform int u;\nconst int n = u;\nfloat a[n];\n" + white),
       {"glsl-compile a.frag:2"}},
      {"an open #if", fragment("#if 1\n" + white), {"glsl-compile a.frag:3"}, "#endif"},
      {"both stages",
       program({{"a.vert", "float a = one;"}, {"a.frag", "float b = two;"}}),
       {"glsl-compile a.frag:1", "glsl-compile a.vert:1"}},
  });
}

TEST(Compile, CatchesWithoutADriverWhatGlslangMisses) {
  expect_scenarios({
      {"int attribute",
       program({{"a.vert", "attribute ivec2 k;"}}),
       {"glsl-compile a.vert:1"},
       "floating-point",
       alone},
      {"array attribute", program({{"a.vert", "attribute vec2 k[2];"}}), {"glsl-compile a.vert:1"}, "array", alone},
      {"color and data",
       fragment("void main() {\n  gl_FragColor = vec4(1.0);\n  gl_FragData[1] = vec4(1.0);\n}"),
       {"glsl-compile a.frag:3"},
       "both",
       alone},
      {"late #extension",
       fragment(es100 + "#extension GL_OES_standard_derivatives : enable\n" + white),
       {"glsl-compile a.frag:3"},
       "before all",
       alone},
      {"fixed function in 1.40",
       program({{"a.vert", "#version 140\nvoid main() { gl_Position = ftransform(); }"}}),
       {"glsl-compile a.vert:2"},
       "removed",
       alone},
      {"a stage too new",
       program({{"a.vert", "void main() {}"}, {"a.geom", "void main() {}"}}),
       {"glsl-compile a.geom:1"},
       "needs GLSL 1.50",
       alone},
  });
}

TEST(Link, JoinsTheUnitsOfAStage) {
  const std::string caller = painting("vec4 paint(float k);", "paint(1.0)");
  expect_scenarios({
      {"body elsewhere",
       program({{"a.frag", caller}, {"b.frag", "uniform vec4 tint;\nvec4 paint(float k) { return tint; }"}},
               {red_tint})},
      {"other parameters",
       program({{"a.frag", caller}, {"b.frag", "vec4 paint(vec2 k) { return k.xyxy; }"}}),
       {"glsl-link a.frag:1"},
       "did you mean 'paint(vec2)'"},
      {"two bodies", program({{"a.frag", white}, {"b.frag", white}}), {"glsl-link b.frag:2"}, "defined twice"},
      {"no main", fragment("float x;"), {"glsl-link shaders.xml:2"}, "no main"},
      {"recursion",
       fragment("void f();\nvoid g() { f(); }\nvoid f() { g(); }\n" + white),
       {"glsl-link a.frag:3"},
       "recursive"},
      {"globals differ",
       program({{"a.frag", "uniform vec3 k;" + white}, {"b.frag", "uniform vec4 k;"}}),
       {"glsl-link b.frag:1"},
       "'k' is vec4 here, but vec3"},
      {"ES joins files", program({{"a.frag", "precision mediump float;\nvec4 paint() { return vec4(1.0); } // end"},
                                  {"b.frag", painting("", "paint()")}})},
  });
}

}  // namespace
}  // namespace shadertool::test
