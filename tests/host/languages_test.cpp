#include "base/format.hpp"
#include "base/text.hpp"
#include "host/facts.hpp"
#include "host/strings.hpp"
#include "support/projects.hpp"
#include "support/property.hpp"

namespace shadertool::test {
namespace {

struct Sample {
  std::string extension;
  std::string code;
  std::string expected;
};

/// The text of the string named `s`, or after a '?' what its hole covers.
std::string text_of_s(const Sample& sample) {
  for (const auto& string : host::find_strings(std::make_shared<SourceFile>("a." + sample.extension, sample.code))) {
    if (string.name == "s")
      return !string.holes.empty() ? "?" + std::string(string.holes.front().span.text()) : string.text.text();
  }
  return "no such string";
}

std::string names_in(const Sample& sample) {
  const host::Facts facts = host::read_facts("a." + sample.extension, sample.code);
  Strings names;
  for (const host::Mention& mention : facts.mentions) names.emplace_back(mention.name.in(facts.pool));
  return fmt::to_string(fmt::join(names, " "));
}

TEST(Languages, MakeTheStringsThatTheirCompilersWould) {
  for (const Sample& sample : std::vector<Sample>{
           {"js", R"(const s = 'a\n' + "b\u0041" + `c\``;)", "a\nbAc`"},
           {"js", "const r = /['`]/g, q = x / 2, s = `a`; // it's", "a"},
           {"js", "const o = { 's': ['a', 'b' + 'c',].join('\\n') };", "a\nbc"},
           {"js", "const N = 4.0, H = `h${N}`; export const s = glsl`\n ${H} ${ N }`.trim();", "h4 4"},
           {"js", "var s = 'a';\ns += 'b'\ns = s + 'c'", "abc"},
           {"js", "const s = compile(gl.FRAGMENT_SHADER, `void main() {}`);", "void main() {}"},
           {"ts", "class A { static readonly s: string =\n  ('a' +\n 'b') + 'c' }", "abc"},
           {"html", "<!-- <script id=s>x</script> -->\n<SCRIPT type='x-shader/x-vertex' id=\"s\">\n a < b\n</SCRIPT>",
            "a < b"},
           {"html", "<p>It's <script type=module>const s = `a`</script>", "a"},
           {"java", R"(char q = '"'; static final float K = 1.0f; String s = "a" + K + A.B; final String B = "b";)",
            "a1.0b"},
           {"java", "String s = \"\"\"  \n a\\\n b\"\"\";", " a b"},
           {"java", R"(String s = String.join("\n", "a", "b");)", "a\nb"},
           {"kt", "/* /* */ \" */ const val N = 2\nval s: String = \"\"\"\n |a $N\n |\\n${N}\"\"\".trimMargin()",
            "a 2\n\\n2"},
           {"cs", R"(const int N = 2; var s = @"a""\" + $"{{{N}}}" + """x"y""";)", R"(a"\{2}x"y)"},
           {"cs", R"(var s = string.Join(",", new[] { "a", "b" });)", "a,b"},
           {"lua", "--[[ ' ]] local s = [==[\na]]b]==] .. 'c'", "a]]bc"},
           {"lua", "local t = { s = table.concat({ 'a', 'b' }, '-') }", "a-b"},
           {"py", "N = 3\ns = (r'a\\n'\n  f\"{N}{{\" 'b')  # it's", "a\\n3{b"},
           {"py", "run(s='\\n'.join(['a', 'b']))", "a\nb"},
           {"rs", "fn f<'a>(x: &'a str) {} const s: &'static str = concat!(r#\"a\"b\"#, \"c\\\n   d\");", "a\"bcd"},
           {"rs", R"(const N: u32 = 2; fn f() { let s = format!("{N}{{"); })", "2{"},
           {"go", R"(var s string = `a\n` + "b")", "a\\nb"},
       })
    EXPECT_EQ(text_of_s(sample), sample.expected) << sample.code;
}

TEST(Languages, KnowWhatOnlyTheRunningProgramCanTell) {
  for (const Sample& sample : std::vector<Sample>{
           {"js", "const s = `a ${level({ x: `}` })} b`;", "?${level({ x: `}` })}"},
           {"js", "let n = 1; n = 2; const s = `${n}`;", "?${n}"},
           {"js", "const n = 1; function f(n) { const s = 'a' + n; }", "?n"},
           {"js", "const n = 1 + 2, s = `${n}`;", "?${n}"},
           {"js", "const a = b + 'x', b = a + 'y', s = header.text + a + 'z';", "?header.text"},
           {"js", "let s = 'a'; if (fog) { s += 'b'; }", "?'b'"},
           {"py", "s = 'a %d b' % n", "?%d"},
           {"py", "n = 1\ns = 'a {n}'.format(n=2)", "?{n}"},
           {"java", R"(String s = String.format(Locale.US, "a %.2f", x);)", "?%.2f"},
           {"lua", "local s = 'a' .. config.size .. 'b'", "?config.size"},
       })
    EXPECT_EQ(text_of_s(sample), sample.expected) << sample.code;
}

TEST(Languages, GiveTheWordsThatMayBeNames) {
  for (const Sample& sample : std::vector<Sample>{
           {"cpp", "#include \"a\"\n// \"b\"\nint c = f(\"d\", \"two words\", 'e'); /* \"f\" */\n#if 0\n\"g\"\n#endif",
            "d"},
           {"cpp",
            R"(f("a[" + std::to_string(i) + "].b", "c[%d].d", "e%d", base + ".f", std::string("g") + n, "%s[%d]");)",
            "a.b c.d e# *.f g*"},
           {"cpp", R"(out << "a[" << i << "].b"; fmt::format("c[{}].d", i); s.append("].e");)", "a.b c.d *.e"},
           {"c", "#define AT(n) glGetUniformLocation(p, #n)\nint x = AT(a), y = MAX(b, c);", "a"},
           {"js", "f({ a: 1, b, 'c': x ? y : z }); m.uniforms.d.value = o.e; g(`f[${i}].g`);", "a b c d f.g"},
           {"js", "const at = { a: gl.getUniformLocation(p, 'b') };", "b"},
           {"lua", "t = { a = 1 } -- 'b'\nlocal c = s:send('d[' .. i .. ']')", "a d"},
           {"py", "# 'a'\nf(b=1); dict(c=1); 'd e'.split()", "c d e"},
           {"rs", R"(let u = uniform! { a: 1 }; let p = Point { x: 1 }; f(b"c\0");)", "a c"},
           {"cs", "Set(nameof(this.a));", "a"},
           {"material", "# a\npass { b 1 } // c\n<!-- d --> e.f", "pass b e f"},
       })
    EXPECT_EQ(names_in(sample), sample.expected) << sample.code;
}

TEST(Languages, PointIntoTheHostFile) {
  const std::string script = "const fs = [\n  'void main() {',\n  '  gl_FragColor = oops;',\n  '}'].join('\\n');\n";
  expect_scenarios({
      {"a joined list", {{"a.js", script}}, {"glsl-compile a.js:3"}, R"("column":21)", "validate a.js"},
      {"a sum of constants",
       {{"a.js", "const head = 'uniform vec4 c;', body = 'void main() { gl_FragColor = c; }';\nf(head + body);"}},
       {},
       "",
       "validate a.js"},
      {"a docstring",
       {{"a.py", "\"\"\"Use void main() { ... }\"\"\"\nfs = 'void main() { discard; }'"}},
       {},
       "",
       "validate a.py"},
      {"an array of parts",
       {{"a.c", R"(char* fs[] = {"#version 330\n", "out vec4 o;", "void main() { o = vec4(1); }"};)"}},
       {},
       "",
       "validate a.c"},
      {"a hole",
       {{"a.py", "fs = f\"\"\"\nvoid main() {{ gl_FragColor = {a}{b}; }}\"\"\""}},
       {"glsl-compile a.py:2"},
       "placeholder",
       "validate a.py"},
      {"GLSL named like C#",
       {{"a.cs", "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}\n"}},
       {},
       "",
       "validate a.cs"},
      {"C#",
       {{"A.cs", "class A { string vs = \"void main() { gl_Position = x; }\"; }"}},
       {"glsl-compile A.cs:1"},
       "'x'",
       "validate A.cs"},
  });
  EXPECT_THAT(Sandbox(Files{{"A.java", "package a;"}}).run("validate A.java").err, HasSubstr("holds no shader"));
}

TEST(Languages, TakeHalfWrittenFiles) {
  const std::string whole =
      read_source("tests/fuzz/inputs/host/c.txt") + read_source("tests/fuzz/inputs/host/scripts.txt");
  expect_property(200, [&] {
    const auto begin = *rc::gen::resize(100, rc::gen::inRange<size_t>(0, whole.size()));
    const std::string code = whole.substr(begin, *rc::gen::resize(100, rc::gen::inRange<size_t>(0, whole.size())));
    for (const std::string_view name : split_words("a.m a.cs a.kt a.ts a.html a.lua a.py a.rs a.go")) {
      for (const host::Mention& mention : host::read_facts(name, code).mentions)
        RC_ASSERT(mention.place.offset + mention.place.length <= code.size());
    }
  });
}

}  // namespace
}  // namespace shadertool::test
