#include "application/uploads.hpp"
#include "support/applications.hpp"

namespace shadertool::test {
namespace {

TEST(Uploads, FitAsTheSpecificationSays) {
  const auto fits = [](std::string_view function, std::string_view type) {
    return application::upload_type(function).value().fits(parse_basic_type(type).value());
  };
  using Pairs = std::vector<std::pair<const char*, const char*>>;
  for (const auto& [function, type] : Pairs{{"glUniform3fv", "vec3"},
                                            {"uniform1i", "sampler2D"},
                                            {"glUniform2f", "bvec2"},
                                            {"Uniform3", "ivec3"},
                                            {"glUniformMatrix2x3fv", "mat2x3"},
                                            {"qglUniform1uiEXT", "uint"},
                                            {"glProgramUniform4dv", "dvec4"},
                                            {"uniform_matrix_4_f32_slice", "mat4"},
                                            {"uniform2iv_with_i32_array", "ivec2"}})
    EXPECT_TRUE(fits(function, type)) << function;
  for (const auto& [function, type] : Pairs{{"glUniform4fv", "mat2"},
                                            {"uniform1f", "sampler2D"},
                                            {"glUniform1ui", "sampler2D"},
                                            {"glUniform1i", "float"},
                                            {"glUniform1i", "uint"},
                                            {"glUniform1d", "bool"},
                                            {"glUniformMatrix3x2fv", "mat2x3"},
                                            {"Uniform3", "vec4"}})
    EXPECT_FALSE(fits(function, type)) << function;
  for (const char* other : {"glUniformBlockBinding", "glGetUniformfv", "glUniform1i64NV", "setUniform3f"})
    EXPECT_FALSE(application::upload_type(other)) << other;
}

TEST(Uploads, FollowTheirLocations) {
  const std::string get = R"(glGetUniformLocation(p, "tint"))";
  const auto wrong = [](const char* place) { return Strings{std::string("app-uniform-type ") + place}; };
  expect_scenarios({
      {"directly", game("g.c", "void f() { glUniform1f(" + get + ", 1); }"), wrong("g.c:1"),
       "sets a float, but 'tint' is vec4"},
      {"with a program", game("g.c", "void f() { glProgramUniform4i(p, " + get + ", 1, 1, 1, 1); }"), wrong("g.c:1")},
      {"a member set below",
       game("g.cpp",
            "void Fx::draw() { glUniform3fv(at_, 1, c); }\nvoid Fx::init() { at_ = " + get + "; }\nint at_ = -1;"),
       wrong("g.cpp:1")},
      {"a slot",
       game("g.c",
            "void f() { at[TINT] = " + get + "; }\nvoid g() { glUniform1i(at[TINT], 0); glUniform1i(at[MAP], 0); }"),
       wrong("g.c:2")},
      {"a key", game("g.js", "const at = { t: gl.getUniformLocation(p, 'tint') };\ngl.uniform3fv(at.t, c);"),
       wrong("g.js:2")},
      {"an initializer", game("g.cpp", "Fx::Fx() : at_(" + get + ") {}\nvoid Fx::g() { glUniform1i(at_, 0); }"),
       wrong("g.cpp:2")},
      {"Kotlin", game("g.kt", "fun f() { " + get + ".also { at ->\n glUniform1i(at, 0) } }"), wrong("g.kt:2")},
      {"a table that GL fills",
       game("g.js",
            "gl.uniform4fv(a.uniforms.tint, c);\ngl.uniform1f(b.uniforms.tint, 1); gl.uniform1f(b.uniforms.old, 1);"),
       {"app-uniform-type g.js:2", "app-unknown-name g.js:2"}},
      {"patterns",
       game(
           "g.js",
           "const at = gl.getUniformLocation(p, 'tint');\nfunction f({ at }) { gl.uniform1f(at, 0); }\n"
           "function g(o) { const { at } = o; gl.uniform1f(at, 0); }\nfor (const { at } of all) gl.uniform1f(at, 0);")},
      {"either of two",
       game("g.c", "void f() { if (x) at = other(); else at = " + get + "; if (x) glUniform1f(at, 1); }")},
      {"either of two in Python",
       game("g.py", "if x:\n  at = other()\nelse:\n  at = " + get + "\nif x:\n  glUniform1f(at, 1)")},
      {"used again",
       game("g.c", "void f() { int at = " + get + "; glUniform4fv(at, 1, c); at = other(); glUniform1f(at, 1); }")},
      {"in a closed branch",
       game("g.c", "void f() { int at = other(); if (x) { at = " + get + "; return; } glUniform1f(at, 1); }")},
      {"a parameter", game("g.c", "void f() { at = " + get + "; }\nvoid g(int at) { glUniform1f(at, 1); }")},
      {"another function's local", game("g.c", "void f() { int at = " + get + "; }\nvoid g() { glUniform1f(at, 1); }")},
      {"another object's",
       game("g.js", "a.at = gl.getUniformLocation(p, 'tint'); b.at = find(); gl.uniform1f(b.at, 1);")},
      {"another branch's type", game("g.c", "void f() { glUniform1f(" + get + ", 1); }",
                                     "#ifdef GREY\nuniform float tint;\n#else\n" + tinted + "#endif\n")},
  });
}

}  // namespace
}  // namespace shadertool::test
