#include "host/strings.hpp"

#include "support/projects.hpp"

namespace shadertool::test {
namespace {

Files strings_of(const std::string& code) {
  Files strings;
  for (const auto& string : host::find_strings(std::make_shared<SourceFile>("a.h", code)))
    strings[string.name] = string.text.text();
  return strings;
}

Files hosted(const std::string& code, const std::string& attribute = "") {
  return {{"shaders.xml",
           manifest_of(
               shader("s", {}, {}, "<fragment_shader><file_name" + attribute + ">a.h</file_name></fragment_shader>"))},
          {"a.h", code}};
}

TEST(Strings, AreWhatTheCCompilerWouldMake) {
  EXPECT_EQ(strings_of("/* c */\n\"a \\n\\\nb\";"), (Files{{"", "a \nb"}}));
  EXPECT_EQ(strings_of("#include \"x.h\"\nchar q = '\"';\nconst char s[] = \"a\\t\" // c\n  \"\\x41\\102\\\"\";"),
            (Files{{"s", "a\tAB\""}}));
  EXPECT_EQ(strings_of("std::string s{R\"x(a\n)\" // b)x\"};"), (Files{{"s", "a\n)\" // b"}}));
  EXPECT_EQ(strings_of("NSString* const s = SHADER_STRING\n(\n  f(1, // c\n 2);\n);"), (Files{{"s", "f(1, 2);"}}));
  EXPECT_EQ(strings_of("const char* s = STRINGIFY(\\n#ifdef A\\n x \\n#endif\\n);"),
            (Files{{"s", "\n#ifdef A\n x \n#endif\n"}}));
  EXPECT_EQ(strings_of("#define HEAD \"a\"\nid s = HEAD @\"b\";"), (Files{{"HEAD", "a"}, {"s", "ab"}}));
}

TEST(Strings, AreChosenAndLocated) {
  const std::string two =
      "const char* good = \"void main() {}\";\nconst char* bad =\n  \"void main() {\\n\"\n  \"  oops;\\n\"\n  \"}\";\n";
  expect_scenarios({
      {"by variable", hosted(two, " variable='good'")},
      {"caret in the host", hosted(two, " variable='bad'"), {"glsl-compile a.h:4"}, R"("column":6)"},
      {"none chosen", hosted(two), {"missing-file shaders.xml:3"}, "'good' or 'bad'"},
      {"misspelt", hosted(two, " variable='god'"), {"missing-file shaders.xml:3"}, "did you mean 'good'"},
      {"beside other strings", hosted("void f() { log(\"hello\"); }\nconst char* s = \"void main() {}\\0\";")},
      {"a macro from elsewhere",
       hosted("const char* s = HEADER \"void main() {}\";"),
       {"glsl-compile a.h:1"},
       "HEADER"},
      {"plain GLSL in a header", hosted(white)},
      {"C in a .frag", fragment("const char* s = R\"(\nvoid main() { oops; }\n)\";"), {"glsl-compile a.frag:2"}},
      {"loose",
       {{"a.cpp", "auto vertex = \"void main() { x; }\";\nauto fragment = \"void main() { discard; }\";"}},
       {"glsl-compile a.cpp:1"},
       "",
       "validate a.cpp"},
  });
}

TEST(Strings, FollowTheFilesOwnMacros) {
  EXPECT_EQ(strings_of("#define GLSL(v, src) \"#version \" #v \"\\n\" #src\nauto s = GLSL(330 core, f(a, b), c;);"),
            (Files{{"s", "#version 330 core\nf(a, b), c;"}}));
  EXPECT_EQ(strings_of("#define STRINGIFY(...) \"x \" #__VA_ARGS__\nauto s = STRINGIFY(a, b);"),
            (Files{{"s", "x a, b"}}));
  EXPECT_EQ(strings_of("#ifndef WEB\n#define V \"a\"\n#else\n#define V \"b\"\n#endif\nauto s = V \"c\";").at("s"),
            "ac");
  EXPECT_EQ(strings_of("#ifdef WEB\n#define V \"a\"\n#else\n#define V \"b\"\n#endif\nauto s = V \"c\";").at("s"), "bc");
}

TEST(Strings, FollowConditions) {
  const std::string switched =
      "auto s =\n#ifdef WEB\n\"oops \"\n#elif 1\n\"float x; \"\n#endif\n\"void main() { x = 1.0; }\";";
  EXPECT_EQ(strings_of("#ifdef GL\n" + switched + "\n#endif"), (Files{{"s", "float x; void main() { x = 1.0; }"}}));
  EXPECT_EQ(strings_of("#if 0\nauto s = \"a\";\n#else\nauto s = \"b\";\n#endif"), (Files{{"s", "b"}}));
  expect_scenarios({
      {"undefined", hosted(switched)},
      {"defined", hosted(switched), {"glsl-compile a.h:3"}, "", "validate -D WEB"},
      {"undecided",
       hosted("#define F(x) x\nauto s =\n#if F\n\"int x;\"\n#endif\n\"void main() {}\";"),
       {"glsl-compile a.h:3"},
       "C compiler"},
  });
}

TEST(Strings, OfTheSameNameOrOfNoneAreAllChecked) {
  const std::string code =
      "void a() { auto fs = \"void main() {}\"; }\nvoid b() { auto fs = \"void main() { x; }\"; }\n"
      "void c() { compile(0, \"void main() { y; }\"); }";
  expect_scenarios({
      {"loose", hosted(code), {"glsl-compile a.h:2", "glsl-compile a.h:3"}, "", "validate a.h --stage frag"},
      {"ambiguous", hosted(code, " variable='fs'"), {"missing-file shaders.xml:3"}, "'fs#2'"},
      {"numbered", hosted(code, " variable='fs#2'"), {"glsl-compile a.h:2"}},
  });
}

}  // namespace
}  // namespace shadertool::test
