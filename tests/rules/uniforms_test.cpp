#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string lamps = painting("uniform vec2 lamp[3];", "lamp[0].xyxy");
const std::string lights =
    painting("struct L { vec4 color; float power, unused; };\nuniform L lights[2]; uniform int i;",
             "lights[i].color * lights[1].power");
const std::string index = runtime("i", "int");
const std::string two_samplers =
    painting("uniform sampler2D a;\nuniform samplerCube b;", "texture2D(a, vec2(0.5)) + textureCube(b, vec3(1.0))");

TEST(Uniforms, NamesAndTypesMustMatch) {
  expect_scenarios({
      {"typo",
       fragment(tinted, {uniform("tnit", "vec4", "1,0,0,1")}),
       {"unset-uniform a.frag:1", "unknown-uniform shaders.xml:5"},
       "did you mean 'tint'"},
      {"constant",
       fragment(tinted, {uniform("tint", "vec3", "1,0,0")}),
       {"uniform-type shaders.xml:5"},
       "'tint' is vec3 here, but the shader declares vec4"},
      {"auto", fragment(tinted, {automatic("tint", "fog_color")}), {"uniform-type shaders.xml:5"}},
      {"runtime", fragment(tinted, {runtime("tint", "ivec4")}), {"uniform-type shaders.xml:5"}},
      {"square matrix", fragment(painting("uniform mat4 m;", "m[0]"), {runtime("m", "mat4x4")})},
      {"3D texture",
       fragment(painting("uniform sampler2D t;", "texture2D(t, vec2(0.0))"),
                {automatic("t", "texture", "<texture>jitter_noise</texture>")}),
       {"uniform-type shaders.xml:5"},
       "3D"},
      {"an attribute",
       program({{"a.vert", "attribute vec4 p;\nvoid main() { gl_Position = p; }"}}, {runtime("p", "vec4")}),
       {"unknown-uniform shaders.xml:5"},
       "input or output"},
      {"no stages", program({}, {red_tint}), {"unknown-uniform shaders.xml:5"}},
      {"no build, no cross-check", fragment(painting("", "oops"), {red_tint}), {"glsl-compile a.frag:2"}},
  });
}

TEST(Uniforms, ArraysCountAsDeclared) {
  expect_scenarios({
      {"whole", fragment(lamps, {uniform("lamp", "vec2", "1,2,3,4,5,6")})},
      {"in pieces", fragment(lamps, {uniform("lamp[1]", "vec2", "3,4,5,6"), automatic("lamp[0]", "resolution")})},
      {"runtime without a size", fragment(lamps, {runtime("lamp", "vec2")})},
      {"too long",
       fragment(lamps, {automatic("lamp", "spotlight_params_array", "<size>4</size>")}),
       {"uniform-size shaders.xml:5"}},
      {"past the end",
       fragment(lamps, {uniform("lamp[3]", "vec2", "1,2")}),
       {"uniform-size shaders.xml:5"},
       "past the end"},
      {"too short",
       fragment(lamps, {runtime("lamp", "vec2", "2")}),
       {"partial-array shaders.xml:5"},
       "only 2 of its 3"},
      {"overlap",
       fragment(lamps, {runtime("lamp", "vec2"), uniform("lamp[2]", "vec2", "1,2")}),
       {"duplicate-uniform shaders.xml:6"}},
      {"decimal comma",
       fragment(painting("uniform float k;", "vec4(k)"), {uniform("k", "float", "0,5")}),
       {"uniform-size shaders.xml:5"},
       "decimal commas"},
      {"index on no array",
       fragment(tinted, {runtime("tint[0]", "vec4")}),
       {"unknown-uniform shaders.xml:5"},
       "no array"},
  });
}

TEST(Uniforms, StructsNeedTheMembersThatAreRead) {
  const std::string power = uniform("lights[1].power", "float", "1");
  expect_scenarios({
      {"each element",
       fragment(lights, {index, power, runtime("lights[0].color", "vec4"), runtime("lights[1].color", "vec4")})},
      {"open index", fragment(lights, {index, power, runtime("lights[].color", "vec4")})},
      {"one left out",
       fragment(lights, {index, power, runtime("lights[1].color", "vec4")}),
       {"unset-uniform a.frag:2"},
       "'lights[0].color' is read"},
      {"unread member",
       fragment(lights, {index, power, runtime("lights[].color", "vec4"), runtime("lights[0].power", "float")}),
       {"inactive-uniform shaders.xml:8"}},
      {"misspelt member",
       fragment(lights, {index, power, runtime("lights[].colour", "vec4")}),
       {"unset-uniform a.frag:2", "unknown-uniform shaders.xml:7"},
       "did you mean 'color'"},
      {"whole struct",
       fragment(lights, {index, runtime("lights", "vec4")}),
       {"uniform-type shaders.xml:6"},
       "each member"},
  });
}

TEST(Uniforms, ActiveMeansReachableFromMain) {
  const std::string block = "#version 140\nuniform B { vec4 tint; };\nout vec4 o;\nvoid main() { o = tint; }";
  expect_scenarios({
      {"uncalled function",
       fragment("uniform vec4 tint;\nvec4 f() { return tint; }" + white, {red_tint}),
       {"inactive-uniform shaders.xml:5"}},
      {"unused and unlisted", fragment("uniform vec4 tint;" + white)},
      {"dead branch",
       fragment("uniform vec4 tint;\nvoid main() { if (false) gl_FragColor = tint; }"),
       {"unset-uniform a.frag:1"}},
      {"global initializer",
       fragment(painting("#version 120\nuniform vec4 tint;\nvec4 g = tint;", "g")),
       {"unset-uniform a.frag:2"}},
      {"shadowed", fragment("uniform vec4 tint;\nvoid main() { vec4 tint = gl_Color; gl_FragColor = tint; }")},
      {"initializer and state", fragment(painting("#version 120\nuniform float k = 1.0;", "gl_Fog.color * k"))},
      {"block member", fragment(block)},
      {"constant for a block member", fragment(block, {red_tint}), {"unknown-uniform shaders.xml:5"}, "buffer"},
      {"allowed", fragment(tinted, {}, "<allow><rule>unset-uniform</rule></allow>")},
      {"allowed in place", fragment(painting("uniform vec4 tint; // shadertool: allow schema, unset-uniform", "tint"))},
  });
}

TEST(Uniforms, SamplersOfDifferentTypesNeedTheirOwnUnits) {
  const auto texture = [](const char* name) { return automatic(name, "texture", "<texture>reflection</texture>"); };
  expect_scenarios({
      {"apart", fragment(two_samplers, {uniform("a", "sampler2D", "0"), uniform("b", "samplerCube", "1")})},
      {"together",
       fragment(two_samplers, {uniform("a", "sampler2D", "1"), uniform("b", "samplerCube", "1")}),
       {"sampler-unit shaders.xml:6"}},
      {"one left on 0",
       fragment(two_samplers, {uniform("b", "samplerCube", "0")}),
       {"unset-sampler a.frag:1", "sampler-unit shaders.xml:5"}},
      {"one texture", fragment(two_samplers, {texture("a"), texture("b")}), {"sampler-unit shaders.xml:6"}},
      {"binding", fragment("#version 420\nlayout(binding = 2) uniform sampler2D t;\nout vec4 o;\nvoid main() { o = "
                           "texture(t, vec2(0)); }")},
  });
}

TEST(MediumpTime, FlagsOnlyAClockBelowHighp) {
  const auto shown = [](const std::string& declaration) {
    return es100 + painting(declaration, "vec4(fract(u_time))");
  };
  expect_scenarios({
      {"manifest",
       fragment(shown("uniform float u_time;"), {automatic("u_time", "time")}),
       {"mediump-time a.frag:3"},
       "uniform highp float u_time;"},
      {"engine",
       fragment(shown("uniform float u_time;"), {}, "<engine>glslviewer</engine>"),
       {"mediump-time a.frag:3"}},
      {"highp", fragment(shown("uniform highp float u_time;"), {automatic("u_time", "time")})},
      {"bounded", fragment(shown("uniform float u_time;"), {automatic("u_time", "sin_time")})},
  });
}

TEST(Uniforms, ACopiedStructNeedsOnlyWhatIsReadOfTheCopy) {
  const std::string text = painting(
      "struct L { vec4 color; float power, spare; }; uniform L l[2]; float power(L a) { return a.power; } "
      "vec4 shade(L a) { L b = a; return b.color * power(b); }",
      "shade(l[0]) + shade(l[1])");
  const std::string color = runtime("l[].color", "vec4");
  const std::string power = runtime("l[].power", "float");
  expect_scenarios({
      {"enough", fragment(text, {color, power})},
      {"all", fragment(text, {color, power, runtime("l[].spare", "float")})},
      {"too few", fragment(text, {color}), {"unset-uniform a.frag:1"}, "l[0].power"},
      {"twice",
       fragment(text, {color, power, uniform("l[1].power", "float", "1")}),
       {"duplicate-uniform shaders.xml:7"}},
  });
}

TEST(Uniforms, SamplerUnitsMustBeFreeAndExist) {
  const std::string text = painting("uniform lowp sampler2D u_texture; uniform lowp samplerCube sky;",
                                    "texture2D(u_texture, vec2(0.0)) + textureCube(sky, vec3(1.0))");
  const auto on_unit = [&](const char* unit) {
    return fragment(text, {uniform("sky", "samplerCube", unit)}, "<engine>cocos2d-2.0</engine>");
  };
  expect_scenarios({
      {"free", on_unit("7"), {}, "", "validate --target gles2"},
      {"the engine's", on_unit("0"), {"sampler-unit shaders.xml:5"}},
      {"past the target's", on_unit("8"), {"resource-limit shaders.xml:5"}, "0 to 7", "validate --target gles2"},
      {"an enum", on_unit("33985"), {"uniform-values shaders.xml:5"}, "GL_TEXTURE0 plus 1"},
  });
}

TEST(Uniforms, TimeInAStructNeedsHighPrecisionToo) {
  const auto with = [](const std::string& precision) {
    return fragment(es100 + painting("struct S { " + precision + " float t; }; uniform S s;", "vec4(s.t)"),
                    {automatic("s.t", "time")});
  };
  expect_scenarios({{"highp", with("highp")}, {"mediump", with(""), {"mediump-time a.frag:3"}, "'highp float t;'"}});
}

}  // namespace
}  // namespace shadertool::test
