#include "base/text.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

TEST(PastedCharacters, AreNamedInGlsl) {
  const Strings second_line{"glsl-compile a.frag:2"};
  expect_scenarios({
      {"indentation", fragment("void main() {\n\u00A0\u00A0float a;\n\u00A0\u00A0a = 1.0;\n}\n"), second_line,
       "a no-break space (U+00A0) may stand only in a comment; write a plain space"},
      {"on later lines", fragment("void main() {\n\u00A0\u00A0float a;\n\u00A0\u00A0a = 1.0;\n}\n"), second_line,
       "1 more line"},
      {"a sign", fragment(painting("", "vec4(\u20131.0)")), second_line, "an en dash (U+2013)"},
      {"an end", fragment("void main() {\n  gl_FragColor = vec4(1.0)\uFF1B\n}\n"), second_line,
       "a full-width semicolon (U+FF1B)"},
      {"any full-width form", fragment(painting("", "vec4\uFF081.0)")), second_line, "write '('"},
      {"inside a word", fragment(painting("", "gl_C\u043Elor")), second_line, "(U+043E)"},
      {"in Windows-1252", fragment(painting("", "vec4(\x96 1.0)")), second_line, "U+2013, saved as the byte 0x96"},
      {"through macros", fragment("\n#define A \u22121.0\n#define B A\n" + painting("", "vec4(B)")), second_line,
       "U+2212"},
      {"in a condition", fragment("\n#if 1\u00A0\n#endif\n" + white), second_line, "U+00A0"},
      {"before a directive", fragment("\n\u200B#define A\n" + white), second_line, "delete it"},
      {"in #version", fragment("\n#version\u00A0120\n" + white), second_line, "U+00A0"},
      {"in #include", fragment("\n#include \u201Cb.glsl\u201D\n" + white), second_line, "a curly quote (U+201C)"},
      {"not in #error", fragment("\n#error d\u00E9j\u00E0 vu\n" + white), second_line, "#error"},
      {"not in a comment", fragment(painting("", "oops /* \u2013 */")), second_line, "'oops' is not declared"},
  });
}

TEST(PastedCharacters, AreNamedInXml) {
  const auto edited = [](std::string_view from, std::string_view to) {
    Files files = fragment(tinted, {red_tint});
    files["shaders.xml"] = replace_all(files["shaders.xml"], from, to);
    return files;
  };
  expect_scenarios({
      {"in a tag", edited("<shader>", "<shader\u00A0>"), {"xml-syntax shaders.xml:2"}, "U+00A0"},
      {"quotes",
       edited("<shaders>", "<?xml version=\u201C1.0\u201D?><shaders>"),
       {"xml-syntax shaders.xml:1"},
       "U+201C"},
      {"indentation", edited("\n<uniform>", "\n\u00A0\u00A0<uniform>"), {"schema shaders.xml:5"}, "U+00A0"},
      {"a type", edited("vec4", "vec4\u200B"), {"schema shaders.xml:5"}, "U+200B"},
      {"a name", edited("tint", "tint\u00A0"), {"unset-uniform a.frag:1", "unknown-uniform shaders.xml:5"}, "U+00A0"},
      {"a sign", edited("1, 0, 0", "\u20131, 0, 0"), {"uniform-values shaders.xml:5"}, "U+2013"},
      {"a comma", edited("1, 0, 0", "1\uFF0C0, 0"), {"uniform-values shaders.xml:5"}, "U+FF0C"},
      {"a file", edited("a.frag", "a.frag\u00A0"), {"missing-file shaders.xml:3"}, "U+00A0"},
  });
}

TEST(ShiftJis, AWarningSaysWhenACommentHidesALine) {
  const auto commented = [](const std::string& version, const std::string& comment) {
    return fragment("#version " + version + "\nout vec4 o;\nvoid main() {\n  o = vec4(1.0); // " + comment +
                    "\n  o.a = 0.5;\n}\n");
  };
  expect_scenarios({
      {"where lines continue", commented("430", "\x94\x5C"), {"non-portable a.frag:4"}, "Shift-JIS"},
      {"where they may", commented("330", "\x89\xC2\x94\x5C\r"), {"non-portable a.frag:4"}, "Shift-JIS"},
      {"after another such line", commented("430", "\x94\x5C\n// \x95\x5C"), {"non-portable a.frag:5"}},
      {"before a blank line", commented("430", "\x94\x5C\n"), {}},
      {"a real backslash", commented("430", "\x93\xFA \\"), {}},
      {"one in UTF-8", commented("430", "\u80FD\\"), {}},
  });
}

TEST(Pasted, IsNamedWhereItHidesAnElse) {
  expect_scenarios({{"skipped",
                     fragment("#ifdef FOO\n\u00a0#else\n#define A 2.0\n#endif\n" + painting("", "vec4(A)")),
                     {"glsl-compile a.frag:2", "glsl-compile a.frag:6"},
                     "U+00A0"}});
}

}  // namespace
}  // namespace shadertool::test
