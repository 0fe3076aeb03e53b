#include "support/projects.hpp"

namespace shadertool::test {
namespace {

Files on(const std::string& engine, const Files& sources, const std::string& settings = "") {
  return program(sources, {}, tag("engine", engine) + settings);
}

const std::string es_targets = "<targets><target>gles3</target></targets>";

TEST(Engines, LoveCallsEffectAndPosition) {
  const std::string effect = "vec4 effect(vec4 c, Image t, vec2 uv, vec2 at) { return Texel(t, uv) * c; }\n";
  const std::string shifted = "vec4 effect(vec4 c, Image t, vec2 uv, vec2 at) { return vec4(int(at.x) >> 1); }\n";
  expect_scenarios({
      {"plain", on("love", {{"a.frag", effect}})},
      {"on a phone", on("love", {{"a.frag", effect}}, es_targets)},
      {"a position", on("love", {{"a.vert", "vec4 position(mat4 m, vec4 p) { return m * p; }"}, {"a.frag", effect}})},
      {"an extern",
       on("love", {{"a.frag", "extern number k;\nvec4 effect(vec4 c, Image t, vec2 a, vec2 b) { return c * k; }"}}),
       {"unset-uniform a.frag:1"}},
      {"canvases", on("love", {{"a.frag", "void effect() { love_Canvases[1] = VaryingColor; }"}})},
      {"too new", on("love", {{"a.frag", shifted}}), {"glsl-compile a.frag:1"}, "with '#pragma language glsl3'"},
      {"a version",
       on("love", {{"a.frag", "#version 130\n" + shifted}}),
       {"glsl-compile a.frag:1"},
       "love puts its own text first"},
      {"glsl3", on("love", {{"a.frag", "#pragma language glsl3\n" + shifted}})},
      {"glsl3 too late",
       on("love", {{"a.frag", "// Shifts.\n#pragma language glsl3\n" + shifted}}),
       {"glsl-compile a.frag:3"},
       "before all else"},
      {"glsl1", on("love", {{"a.frag", "\n #pragma language glsl1\n" + effect}})},
      {"no such language",
       on("love", {{"a.frag", "#pragma language glsl30\n" + effect}}),
       {"glsl-compile a.frag:1"},
       "glsl1 and glsl3"},
  });
}

TEST(Engines, ThreeReadsChunksFromTheProjectsCopy) {
  Files sources{{"a.vert", "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }"},
                {"a.frag", "#include <shade>\n" + painting("", "vec4(average(cameraPosition))")}};
  const Files without = on("three", sources);
  sources["node_modules/three/src/renderers/shaders/ShaderChunk/shade.glsl.js"] =
      "export default /* glsl */`\nfloat average(vec3 v) { return v.y; }\n`;";
  expect_scenarios({
      {"installed", on("three", sources)},
      {"not installed", without, {"missing-file a.frag:1"}, "a copy of three"},
      {"raw",
       on("three-raw", {{"a.vert", "void main() { gl_Position = vec4(position, 1.0); }"}}),
       {"glsl-compile a.vert:1"}},
  });
}

TEST(Engines, ThreeUnrollsMarkedLoops) {
  const auto looping = [](const std::string& limit, const std::string& body) {
    return on("three", {{"a.frag",
                         "uniform sampler2D spotLightMap[2];\nvoid main() {\nvec4 sum = vec4(0.0);\n"
                         "#pragma unroll_loop_start\nfor ( int i = 0; i < " +
                             limit + "; i ++ ) {\n" + body + "\n}\n#pragma unroll_loop_end\ngl_FragColor = sum; }\n"}});
  };
  const std::string read = "sum += texture(spotLightMap[ i ], vec2(0.5));";
  expect_scenarios({
      {"a sampler's index", looping("2", read)},
      {"a count of lights", looping("NUM_SPOT_LIGHT_MAPS", "oops;")},
      {"the index in a condition", looping("3", "#if UNROLLED_LOOP_INDEX < 2\n" + read + "\n#endif")},
      {"past the end", looping("3", read), {"glsl-compile a.frag:6"}},
      {"the counter is gone", looping("2", "sum.x += float(i);"), {"glsl-compile a.frag:6"}},
      {"the braces are gone", looping("2", "float k = 1.0; sum.x += k;"), {"glsl-compile a.frag:6"}},
      {"another form", looping("1 + 1", "float k = float(i); sum.x += k;")},
      {"too many rounds", looping("4000000000", ""), {"limit-exceeded a.frag:4"}},
  });
}

TEST(Engines, PixiAndTransitionsSupplyTheirParts) {
  const std::string filter =
      "in vec2 vTextureCoord;\nout vec4 finalColor;\nuniform sampler2D uTexture;\n"
      "void main() { finalColor = texture(uTexture, vTextureCoord); }\n";
  const std::string fade = "\nvec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress * k); }\n";
  expect_scenarios({
      {"pixi", on("pixi", {{"a.frag", filter}})},
      {"pixi 3.00", on("pixi", {{"a.frag", "#version 300 es\n" + filter}})},
      {"a default", on("gl-transitions", {{"a.frag", "uniform float k; // = 0.5" + fade}})},
      {"no default", on("gl-transitions", {{"a.frag", "uniform float k;" + fade}}), {"unset-uniform a.frag:1"}},
  });
}

TEST(Engines, LibretroSetsWhatPassesAndPresetsGive) {
  const auto pass = [](const std::string& declarations, const std::string& color, Files more = {}) {
    more["a.frag"] = painting(declarations, color);
    return on("libretro", more);
  };
  const Files preset{
      {"look.glslp", "shaders = 2\nshader0 = first.glsl\nalias0 = Glow\nshader1 = a.frag\ntextures = \"Mask\"\n"},
      {"first.glsl", "#pragma parameter GAIN \"Gain\" 1 0 2 0.1\n"}};
  const std::string shared = "uniform float GAIN; uniform sampler2D Mask, GlowTexture;";
  const std::string color = "GAIN * texture2D(Mask, texture2D(GlowTexture, vec2(0.0)).xy)";
  expect_scenarios({
      {"families",
       pass("uniform vec2 OrigInputSize, PassPrev12TextureSize;", "vec4(OrigInputSize, PassPrev12TextureSize)")},
      {"an old name", pass("uniform vec2 rubyTextureSize;", "rubyTextureSize.xyxy")},
      {"no number", pass("uniform vec2 PassXTextureSize;", "PassXTextureSize.xyxy"), {"unset-uniform a.frag:1"}},
      {"a preset", pass(shared, color, preset)},
      {"no preset", pass("uniform float GAIN;", "vec4(GAIN)"), {"unset-uniform a.frag:1"}},
      {"1.10", pass("", "vec4(1.0) * 2"), {"glsl-compile a.frag:2"}, "1.10"},
  });
  const Sandbox newer(
      on("libretro", {{"a.frag", "#version 130\nout lowp vec4 o;\nvoid main() { o = vec4(1); }"}}, es_targets));
  EXPECT_EQ(newer.run("report").json()["programs"][0]["language"], "300 es");
}

TEST(Engines, KnowTheirVaryingsChannelsAndPreludes) {
  const auto reading = [](const std::string& varying) {
    return on("raylib", {{"a.frag", "#version 330\nin vec4 " + varying +
                                        ";\nout vec4 o;\nvoid main() { o = " + varying + "; }"}});
  };
  const std::string cube =
      "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, p.xyy) * texture(iChannel0, p); }";
  expect_scenarios({
      {"written", reading("fragColor")},
      {"not written", reading("fragNormal"), {"glsl-link a.frag:2"}, "raylib"},
      {"a cube channel", on("shadertoy", {{"a.frag", cube}})},
      {"a late extension",
       on("cocos2d-2.1", {{"a.frag", "#extension GL_OES_standard_derivatives : enable\n" + white}}),
       {"glsl-compile a.frag:1"},
       "cocos2d-2.1"},
  });
}

TEST(EngineFiles, TakeABaseMembersAndIncludes) {
  const auto own = [](const std::string& inner, const std::string& text) {
    return on("e/e.xml",
              {{"e/e.xml", tag("engine", inner)}, {"e/head.txt", "const float k = 1.0;\n"}, {"a.frag", text}});
  };
  const std::string member = "<uniforms><uniform><name>p.a</name><type>float</type></uniform></uniforms>";
  const std::string structure = "struct P { float a, b; }; uniform P p;";
  expect_scenarios({
      {"a base", own("<base>glslviewer</base>", painting("uniform float u_delta;", "vec4(u_delta)"))},
      {"an unknown base", own("<base>raylb</base>", white), {"schema e/e.xml:1"}, "did you mean 'raylib'"},
      {"an output of no type",
       own("<default_outputs><output><name>uv</name><type>vec</type></output></default_outputs>", white),
       {"schema e/e.xml:1"},
       "'vec' is not a GLSL type"},
      {"a member", own(member, painting(structure, "vec4(p.a)"))},
      {"another member", own(member, painting(structure, "vec4(p.b)")), {"unset-uniform a.frag:1"}},
      {"a fault", own("<prelude>\nfloat a;\nfloat b = oops;</prelude>", white), {"glsl-compile e/e.xml:3"}},
      {"a fault by an entity",
       own("<prelude>\nbool b = 1 &lt; oops;</prelude>", white),
       {"glsl-compile shaders.xml:3"}},
      {"an include", own("<prelude>#include \"head.txt\"</prelude>", painting("", "vec4(k)"))},
  });
}

}  // namespace
}  // namespace shadertool::test
