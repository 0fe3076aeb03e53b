#include "support/projects.hpp"

namespace shadertool::test {
namespace {

std::string placeholders(const Strings& all) {
  std::string inner;
  for (const std::string& one : all) inner += tag("placeholder", one);
  return tag("placeholders", inner);
}

Files with_include(const std::string& text, const std::string& included, const std::string& settings) {
  return program({{"a.frag", text + white}, {"b.glsl", included}}, {}, settings);
}

TEST(IncludeDirective, IncludesAsTheEngineSpellsIt) {
  const std::string faulty = "\nfloat x = oops;\n";
  const Strings inside{"glsl-compile b.glsl:2"};
  expect_scenarios({
      {"one word", with_include("#import \"b.glsl\"\n", faulty, tag("include_directive", "import")), inside},
      {"a pragma", with_include("#pragma include \"b.glsl\"\n", faulty, tag("include_directive", "pragma include")),
       inside},
      {"beside #include", with_include("#include \"b.glsl\"\n", faulty, tag("include_directive", "import")), inside},
      {"in a dead branch",
       with_include("#if 0\n#import \"b.glsl\"\n#endif\n", faulty, tag("include_directive", "import"))},
      {"a missing file",
       with_include("#import \"c.glsl\"\n", "", tag("include_directive", "import")),
       {"missing-file a.frag:1"}},
  });
}

TEST(Placeholders, AreReplacedBeforeAllElse) {
  expect_scenarios({
      {"in a condition", fragment("#if @fog\noops\n#endif\n" + white, {}, placeholders({"@fog=0"}))},
      {"in a name",
       fragment(painting("", "gl_TexCoord[@unit] + vec@size(0.0)"), {}, placeholders({"@unit=1", "@size=4"}))},
      {"the longest", fragment(painting("", "@mapUV(@map)"), {}, placeholders({"@map=1.0", "@mapUV=vec4"}))},
      {"not the start of a word",
       fragment(painting("", "@mapUV"), {}, placeholders({"@map=1.0"})),
       {"glsl-compile a.frag:2"},
       "'@mapUV' has no value"},
      {"in an include", with_include("#include \"b.glsl\"\n", "float x = $X$;\n", placeholders({"$X$=1.0"}))},
      {"as an include",
       with_include("$MORE$\n", "\noops", placeholders({"$MORE$=#include \"b.glsl\""})),
       {"glsl-compile b.glsl:2"}},
      {"as the version",
       fragment("#version @v\nout vec4 o;\nvoid main() { o = vec4(1); }", {}, placeholders({"@v=150"}))},
      {"as a comment", fragment("@link \"x\" if y\n" + white, {}, placeholders({"@link=//"}))},
  });
}

TEST(Placeholders, LeaveCaretsOnTheUsersText) {
  const std::string line = "void main() { gl_FragColor = vec4($RGB$, oops); }";
  const Json found = Sandbox(fragment(line, {}, placeholders({"$RGB$=0.25, 0.5, 0.75"}))).run().json()["diagnostics"];
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0]["column"], line.find("oops") + 1);
}

TEST(Placeholders, WithoutAValueGetOneFinding) {
  const Strings first{"glsl-compile a.frag:1"};
  expect_scenarios({
      {"several", fragment("#if @a\n#endif\n#if @b\n#endif\n" + white), first, "<placeholder>@a=VALUE</placeholder>"},
      {"dollars", fragment("float x = $X$;\n" + white), first, "'$X$' has no value"},
      {"braces", fragment("float x = ${x};\n" + white), first, "'${x}' has no value"},
      {"through a macro", fragment("#define ON @on\n#if ON\n#endif\n" + white), first, "'@on' has no value"},
      {"in a comment", fragment("// @param x\n" + white)},
  });
}

TEST(Placeholders, FillWhatOnlyTheRunningProgramKnows) {
  const Files code{{"a.js", "const make = (n) => `void main() { gl_FragColor = vec4(${n}); }`;"}};
  const auto listed = [&](const std::string& settings) {
    Files files = code;
    files["shaders.xml"] = manifest_of(
        tag("shader", "<name>s</name><fragment_shader><file_name>a.js</file_name></fragment_shader>" + settings));
    return files;
  };
  expect_scenarios({{"open", listed(""), {"glsl-compile a.js:1"}, "<placeholder>${n}=VALUE"},
                    {"filled", listed(placeholders({"${n}=1.0"}))}});
}

}  // namespace
}  // namespace shadertool::test
