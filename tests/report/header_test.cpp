#include "support/applications.hpp"

namespace shadertool::test {
namespace {

const std::string compiles_both_ways =
    "cc -std=c11 -pedantic -Wall -Wextra -Werror -fsyntax-only use.c && "
    "c++ -x c++ -std=c++11 -pedantic -Wall -Wextra -Werror -fsyntax-only use.c";

TEST(Header, HasStructsThatAShaderReadsRightly) {
  const Sandbox sandbox;
  sandbox.copy("tests/report/blocks");
  sandbox.must("shadertool header -o shaders.h && echo '#include \"shaders.h\"' >use.c && " + compiles_both_ways);
  sandbox.must("cc -std=c11 -Wall -Werror draw.c -o draw -lEGL -lGL");
  EXPECT_EQ(sandbox.shell("./draw").out, "255 255 255 255\n");
}

TEST(Header, MakesTheCompilerRefuseAWrongName) {
  const Sandbox sandbox(program({{"a.vert",
                                  "struct L { vec4 color; };\nuniform L lights[2];\nattribute vec4 at;\nvoid main() { "
                                  "gl_Position = at * lights[1].color; }"}},
                                {runtime("lights[].color", "vec4")}));
  sandbox.must("shadertool header -o s.h");
  EXPECT_THAT(sandbox.read("s.h"), HasSubstr("#define SHADER_S_UNIFORM_lights_color \"lights[%d].color\"\n"));
  sandbox.write({{"use.c", "#include \"s.h\"\n#include \"s.h\"\nconst char* name = SHADER_S_ATTRIBUTE_at;\n"}});
  sandbox.must(compiles_both_ways);
  sandbox.must("sed -i 's/ at\\b/ pos/' a.vert && shadertool header -o s.h && ! cc -c use.c");
}

TEST(Header, TellsApartBlocksOfOneName) {
  const auto block = [](const std::string& layout, const std::string& members) {
    return "#version 140\n" + layout + " uniform Look { " + members + " };\nvoid main() {}\n";
  };
  const Sandbox sandbox(
      {{"shaders.xml", manifest_of(shader("a/b */", {"a.frag"}) + shader("a b", {"b.frag"}) + shader("c", {"c.frag"}))},
       {"a.frag", block("layout(std140)", "float x;")},
       {"b.frag", block("layout(std140)", "vec2 x;")},
       {"c.frag", block("", "vec3 x;")},
       {"use.c", "#include \"s.h\"\nLook_a_b first; Look_a_b_2 second; int Look;\n"}});
  const Ran ran = sandbox.shell("shadertool header -o s.h");
  EXPECT_THAT(ran.err, HasSubstr("differs between programs"));
  EXPECT_THAT(ran.err, HasSubstr("gets no struct"));
  sandbox.must(compiles_both_ways);
}

TEST(Header, ReplacesOnlyItselfAndOnlyWithAWholeOne) {
  const Sandbox sandbox(with(fragment(tinted, {red_tint}), {{"mine.h", "int x;"}}));
  EXPECT_EQ(sandbox.shell("shadertool header -o mine.h").status, 2);
  EXPECT_EQ(sandbox.read("mine.h"), "int x;");
  sandbox.must(
      "shadertool header -o s.h && touch -d 2001-01-01 s.h && shadertool header -o s.h && test mine.h -nt s.h");
  sandbox.must(
      "cp s.h edited.h && echo 'int x;' >>edited.h && ! shadertool header -o edited.h && grep -q 'int x' edited.h");
  const std::string whole = sandbox.read("s.h");
  sandbox.write({{"a.frag", "oops"}});
  EXPECT_EQ(sandbox.shell("shadertool header -o s.h").status, 1);
  EXPECT_EQ(sandbox.shell("shadertool header -o s.h --allow glsl-compile").status, 2);
  EXPECT_EQ(sandbox.read("s.h"), whole);
}

}  // namespace
}  // namespace shadertool::test
