#include "application/spelling.hpp"
#include "base/text.hpp"
#include "support/applications.hpp"
#include "support/property.hpp"

namespace shadertool::test {
namespace {

using Code = std::vector<std::pair<std::string, std::string>>;

/// Each line has @ for a name. It is tried with the right one, a slip, and one that no shader has.
void expect_lookups(const Code& lines) {
  for (const auto& [path, line] : lines) {
    const std::string place =
        " " + path + ":" +
        std::to_string(1 + std::count(line.begin(), line.begin() + static_cast<std::ptrdiff_t>(line.find('@')), '\n'));
    const auto code = [&, text = line](const char* name) {
      return replace_all(replace_all(text, "@", name), "$$", "@");
    };
    Strings unknown{"app-unknown-name" + place, "app-unset-uniform a.frag:1"};
    if (path > "a.frag") std::swap(unknown.front(), unknown.back());
    expect_scenarios({{line, game(path, code("tint"))},
                      {line, game(path, code("Tint")), {"app-misspelt-name" + place}, "did you mean 'tint'"},
                      {line, game(path, code("shade")), unknown}});
  }
}

TEST(Names, AreCheckedInTheCallsOfGlAndTheUsualWrappers) {
  expect_lookups({
      {"g.c", R"x(int tint = qglGetUniformLocationARB(p, (const GLchar*)"@");)x"},
      {"g.cpp", R"(void f() { s.setVec4("@", c); })"},
      {"g.cpp", R"(void f() { state->addUniform(new osg::Uniform("@", c)); })"},
      {"g.cpp", R"(void f() { Shader wall; wall.setFloat("@", 1); })"},
      {"g.cpp", R"(void f() { program_["@"] = c; })"},
      {"g.m", R"(void f() { [self setVec4:c forUniformName:$$"@"]; })"},
      {"g.cs", R"(int at = GL.GetUniformLocation(Handle, name: "@");)"},
      {"g.go", R"(func f() { at := gl.GetUniformLocation(p, gl.Str("@\x00")) })"},
      {"g.rs", R"x(fn f() { gl::GetUniformLocation(p, c_str!("@").as_ptr()); })x"},
      {"g.kt", R"(fun f() = GLES20.glGetUniformLocation(p, "@"))"},
      {"g.py", "self.prog['@'].value = 1"},
      {"g.lua", "local fx = love.graphics.newShader(code)\nfx:send('@', c)"},
      {"g.html", "<p>tint<script>gl.getUniformLocation(p, '@')</script>"},
      {"g.js", "const at = { tint: gl.getUniformLocation(p, `@`) }; use(uniforms.tint);"},
  });
}

TEST(Names, AreFollowedThroughVariablesAndTheProjectsFunctions) {
  expect_lookups({
      {"g.java", "class A { void f() { p.setUniformf(U, c); }\nstatic final String U = \"@\"; }"},
      {"g.cpp", "const std::string Fx::name_(\"@\");\nvoid Fx::f() { glGetUniformLocation(p, name_.c_str()); }"},
      {"g.js", "for (const n of ['gl_Fog', '@']) at[n] = gl.getUniformLocation(p, n);"},
      {"g.c", "#define NAME \"@\"\nvoid f() { glGetUniformLocation(p, NAME); }"},
      {"g.c", R"(void f() { char n[9]; snprintf(n, 9, "@[%d]", i); glGetUniformLocation(p, n); })"},
      {"g.c", "void wire(int unit, const char* n) { glGetUniformLocation(p, n); }\nvoid f() { wire(0, \"@\"); }"},
      {"g.cpp",
       "template <class... T> void all(T... r) { each(r...); }\n"
       "template <class... T> void each(const char* n, T... r) { glGetUniformLocation(p, n); each(r...); }\n"
       "void f() { all(\"gl_Fog\", \"@\"); }"},
      {"g.m",
       "- (int)slot:(NSString*)n { return glGetUniformLocation(p, [n UTF8String]); }\n- (void)f { [p slot:$$\"@\"]; }"},
      {"g.ts",
       "const wire = (v: number, n: string): void => gl.uniform4fv(gl.getUniformLocation(p, n), v);\nwire(1, '@');"},
      {"g.py", "class A:\n  def wire(self, n):\n    glGetUniformLocation(self.p, n.encode())\n\na.wire('@')"},
      {"g.lua", "function Fx:wire(n, v) if v then self.shader:send(n, v) end end\nfx:wire('@', 1)"},
      {"g.rs",
       "fn wire(&self, n: &str) { let c = CString::new(n).unwrap(); gl::GetUniformLocation(p, c.as_ptr()); }\nfn f() { "
       "x.wire(\"@\"); }"},
      {"g.go",
       "func (s *Fx) Wire(n string) { gl.GetUniformLocation(s.p, gl.Str(n+\"\\x00\")) }\nfunc f() { x.Wire(\"@\") }"},
  });
}

TEST(Names, InOtherCallsAreNoFinding) {
  for (const auto& [path, line] : Code{
           {"g.java", R"(void f() { prefs.setFloat("tint", 1); prefs.setInt("volume", 2); })"},
           {"g.lua", "socket:send('tint'); socket:send('hello', 1); if fx:hasUniform('old') then end"},
           {"g.js", "f('tint'); el.setAttribute('class', c); shaders['blur'] = shader['vertex']; cache.set('key', 1);"},
           {"g.cpp", R"(void f() { addUniform("vec4", "tint"); createUniformBuffer("label"); })"},
           {"g.cpp",
            "void put(const char* n) { glGetUniformLocation(p, n); }\nvoid f() { put(\"tint\"); map.put(\"key\"); }"},
           {"g.js",
            "function set(n) { gl.getUniformLocation(p, 'ti' + 'nt'); gl.getUniformLocation(p, 'u_' + n); "
            "}\nset('fog');"},
           {"g.py", "name = 'title'\nfor name in ['tint']:\n  glGetUniformLocation(p, name)"},
           {"g.js", "const o = { name: 'title' }; f('tint'); gl.getUniformLocation(p, info.name);"},
           {"g.c", R"(char* own = "uniform float extra;"; void f() { g("tint"); glGetUniformLocation(p, "extra"); })"},
       })
    expect_scenarios({{line, game(path, line)}});
}

TEST(Names, OutsideCallsMustBeASlipOfTheHand) {
  const Strings unset{"app-unset-uniform a.frag:1"};
  expect_scenarios({
      {"swapped", game("g.c", R"(char* names[] = {"tnit"};)"), {"app-misspelt-name g.c:1"}, R"("replacement":"tint")"},
      {"in data", game("m.json", "{\"params\":\n {\"tnit\": 1}}"), {"app-misspelt-name m.json:2"}},
      {"another word", game("g.c", R"(char* words[] = {"hint", "tints", "Tint", "tilt"};)"), unset},
      {"among uniforms", game("g.js", "m = { uniforms: { Tint: { value: 1 } } };"), {"app-misspelt-name g.js:1"}},
      {"a stray space", game("g.c", R"(int at = glGetUniformLocation(p, "tint ");)"), {"app-misspelt-name g.c:1"}},
      {"for something else", game("g.cs", R"(void F() { animator.SetBool("tints", true); })"), unset},
      {"right elsewhere", game("g.c", R"(char* names[] = {"tnit", "tint"};)")},
      {"a variable's name", game("g.c", "float tint;"), unset},
      {"a comment", game("g.py", "# 'tint'"), unset},
      {"the shader's own text", game("g.js", "const fs = `" + tinted + "`;"), unset},
      {"also right in a lookup",
       game("g.c", R"(void f() { g("tint"); glGetUniformLocation(p, "tnit"); })"),
       {"app-unknown-name g.c:1"},
       "did you mean"},
  });
}

TEST(Names, MayBeBuiltFromPieces) {
  const auto lit = [](const std::string& code) {
    return game("g.js", code,
                painting("struct L { vec4 color, ambient; }; uniform L lights[2]; uniform vec4 tex1;",
                         "lights[1].color + lights[0].ambient + tex1"),
                {runtime("lights[].color", "vec4"), runtime("lights[].ambient", "vec4"), runtime("tex1", "vec4")});
  };
  expect_scenarios({
      {"whole", lit("f(`lights[${i}].color`, 'lights[0].ambient', 'tex' + i);")},
      {"a prefix", lit("f(base + '.color', base + '.ambient', 'tex%d');")},
      {"added to", lit("m = { lights: all }; let n = 'tex'; n += i; f(n);")},
      {"an object", lit("m = { lights: all, tex1: t };")},
      {"a member forgotten",
       lit("f(`lights[${i}].color`, 'tex1');"),
       {"app-unset-uniform a.frag:1"},
       "'lights[].ambient'"},
      {"a member misspelt",
       lit("f('lights[0].ambient', 'tex1'); s.setVec4(base + '.colour', c);"),
       {"app-misspelt-name g.js:1"},
       R"("replacement":"color")"},
      {"no whole words", lit("m = { lights: all }; f('te' + x, n + 'x1');"), {"app-unset-uniform a.frag:1"}},
  });
}

TEST(Names, CoverAttributesBlocksAndAllBranches) {
  const auto scene = [](const std::string& code) {
    return program({{"g.c", code},
                    {"a.vert",
                     "#version 430\nin vec4 position;\nout vec4 shade;\nlayout(std140) uniform Camera { mat4 view; };\n"
                     "#ifdef FOG\nuniform float fog;\n#endif\nlayout(location = 3) uniform float scale;\n"
                     "void main() { float local = scale; gl_Position = shade = view * position * local; }\n"}},
                   {runtime("scale", "float")}, sources("g.c"));
  };
  expect_scenarios({
      {"right",
       scene(
           R"(a = glGetAttribLocation(p, "position"), glGetUniformBlockIndex(p, "Camera"), glGetUniformLocation(p, "fog");)")},
      {"an attribute",
       scene(R"(a = glBindAttribLocation(p, 0, "postion");)"),
       {"app-misspelt-name g.c:1"},
       "no attribute"},
      {"a block", scene(R"(a = glGetUniformBlockIndex(p, "camera");)"), {"app-misspelt-name g.c:1"}, "no block"},
      {"the wrong kind",
       scene(R"(a = glGetUniformLocation(p, "position");)"),
       {"app-unknown-name g.c:1"},
       "something else"},
      {"a local", scene(R"(a = glGetUniformLocation(p, "local");)"), {"app-unknown-name g.c:1"}},
  });
}

TEST(Names, OfTheManifestsSettersAreAllChecked) {
  const auto wired = [](const std::string& code) {
    return with(fragment(tinted, {runtime("tint", "vec4")}, sources("g.cpp", tag("setter", "Fx::wire"))),
                {{"g.cpp", code}});
  };
  expect_scenarios({
      {"directly", wired(R"(void f() { wire("tint", "gone"); })"), {"app-unknown-name g.cpp:1"}, "'gone'"},
      {"wrapped",
       wired("void both(const char* n) { wire(\"tint\", n); }\nvoid f() { both(\"gone\"); }"),
       {"app-unknown-name g.cpp:2"}},
  });
}

TEST(NearNames, FindEverySingleEdit) {
  expect_property(300, [] {
    const auto letter = rc::gen::inRange('a', 'e');
    const auto name = *rc::gen::container<std::string>(*rc::gen::inRange<size_t>(3, 12), letter);
    const auto at = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, name.size() - 1));
    std::string swapped = name;
    std::swap(swapped[at], swapped[at + 1]);
    application::NearNames names;
    names.add(name);
    for (const std::string& word : {swapped, std::string(name).erase(at, 1), std::string(name).insert(at, 1, *letter),
                                    std::string(name).replace(at, 1, 1, *letter)})
      RC_ASSERT(names.near(word).size() == 1U);
  });
}

}  // namespace
}  // namespace shadertool::test
