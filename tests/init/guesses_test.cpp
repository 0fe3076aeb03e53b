#include "base/text.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

/// The manifest that `init` writes, which must validate.
std::string written_for(const Files& files) {
  const Sandbox sandbox(files);
  sandbox.must("shadertool init && shadertool validate");
  return sandbox.read("shaders.xml");
}

TEST(Guesses, AreMadeAndMarked) {
  const std::string effect = "vec4 effect(vec4 c, Image t, vec2 uv, vec2 at) { return Texel(t, uv); }";
  const std::string on_web = "precision mediump float;\n" + white;
  const std::vector<std::pair<Files, std::string>> cases{
      {{{"a.glsl", effect}}, "<engine>love</engine>"},
      {{{"main.lua", "s = love.graphics.newShader [[" + effect + "]]"}}, "<engine>love</engine>"},
      {{{"a.glsl", "vec4 transition(vec2 p) { return getToColor(p); }"}}, "<engine>gl-transitions</engine>"},
      {{{"a.frag", "#use \"b.glsl\"\n"}, {"b.glsl", "#define B\n" + white}},
       "<include_directive>use</include_directive>"},
      {{{"a.frag", painting("", "vec4($LEVEL$)")}}, "<placeholder>$LEVEL$=1.0</placeholder>"},
      {{{"a.frag", on_web}, {"a.js", "c.getContext('webgl'); load('a.frag');"}}, "<glsl_version>100</glsl_version>"},
      {{{"a.js", "m = {defines: {TAPS: 5}, fs: `precision lowp float; void main() { gl_FragColor = vec4(TAPS); }`};"}},
       "<define>TAPS=5</define>"},
  };
  for (const auto& [files, expected] : cases) {
    const std::string manifest = written_for(files);
    EXPECT_THAT(manifest, HasSubstr(expected));
    EXPECT_THAT(manifest, HasSubstr("<!-- Guess: "));
  }
}

TEST(Guesses, FindAShaderThatIsAllChunks) {
  const std::string manifest = written_for(
      {{"a.js", "new THREE.ShaderMaterial({vertexShader: `void main() {\n#include <place>\n}`, fragmentShader: `" +
                    white + "`});"},
       {"node_modules/three/src/renderers/shaders/ShaderChunk/place.glsl.js",
        "export default `gl_Position = position.xyzz;`;"}});
  EXPECT_THAT(manifest, HasSubstr("vertexShader"));
}

TEST(Guesses, FallBackOnTheBaseOfAnEngine) {
  const std::string manifest = written_for(
      {{"a.js",
        "import {Vector2} from 'three';\n"
        "export const Pass = {vertexShader: `attribute vec3 position;\nvoid main() {\n#include <place>\n}`,\n"
        "fragmentShader: `" +
            white + "`};"},
       {"node_modules/three/src/renderers/shaders/ShaderChunk/place.glsl.js",
        "export default `gl_Position = position.xyzz;`;"}});
  EXPECT_THAT(manifest, HasSubstr("<engine>three-raw</engine>"));
}

TEST(Guesses, AddNothingThatAValidShaderDoesNotNeed) {
  const std::string vertex =
      "uniform mat4 projectionMatrix, modelViewMatrix; attribute vec4 position;\n"
      "void main() { gl_Position = projectionMatrix * modelViewMatrix * position; }";
  const std::string manifest = written_for({{"a.vert", vertex},
                                            {"a.frag", painting("", "abs(gl_Color)")},
                                            {"compat.glsl", "vec4 abs(vec4 v) { return v; }"},
                                            {"game.cpp", R"(addShaderMaterial("a.vert", "a.frag", "three");)"}});
  EXPECT_THAT(manifest, Not(HasSubstr("compat.glsl")));
  EXPECT_THAT(manifest, Not(HasSubstr("<engine>")));
}

TEST(Guesses, PreferTheVertexShaderThatFitsExactly) {
  const std::string uv = "varying vec2 uv;\n";
  const std::string main = "void main() { uv = gl_Vertex.xy; gl_Position = gl_Vertex; }";
  const Sandbox sandbox({{"fx_glow.frag", painting(uv, "uv.xyxy")},
                         {"fx_glow_wide.vert", uv + "varying vec2 next;\n" + main},
                         {"quad.vert", uv + main}});
  sandbox.must("shadertool init");
  EXPECT_THAT(sandbox.read("shaders.xml"), HasSubstr("quad.vert"));
  EXPECT_THAT(sandbox.read("shaders.xml"), Not(HasSubstr("fx_glow_wide")));
}

TEST(Guesses, TakeTheLibraryOfTheSameVersion) {
  const std::string body = "#include \"body.glsl\"\n";
  const std::string manifest = written_for({{"a.frag", "#version 120\n" + painting("vec4 paint();", "paint()")},
                                            {"lib/body.glsl", "vec4 paint() { return vec4(1); }"},
                                            {"lib/new.glsl", "#version 150\n" + body},
                                            {"lib/old.glsl", "#version 120\n" + body}});
  EXPECT_THAT(manifest, HasSubstr("<file_name>lib/old.glsl</file_name>"));
}

TEST(Switches, ThatBuildBecomeVariantsAndTheOthersArePrinted) {
  const Sandbox sandbox(
      {{"a.frag",
        "#ifdef FOG\nfloat a;\n#endif\n#ifdef MIST\nfloat a;\n#endif\n#if LEVEL > 2\nfloat b;\n#endif\n"
        "#ifdef OLD\nfloat c = oops;\n#endif\n" +
            white}});
  EXPECT_THAT(sandbox.shell("shadertool init").out, HasSubstr("a.frag:11: no variant has OLD, since then: 'oops'"));
  const std::string manifest = sandbox.read("shaders.xml");
  for (const char* part : {"<option>FOG</option>", "<option>LEVEL=0|3</option>", "<never>FOG MIST</never>"})
    EXPECT_THAT(manifest, HasSubstr(part));
  EXPECT_THAT(sandbox.run("validate --branches").findings(), ElementsAre("unbuilt-branch a.frag:10"));
}

TEST(Switches, OfWhichOneIsNeededKeepTheirFaultsInSight) {
  const Sandbox sandbox(
      {{"a.frag",
        "#if defined SUN\nfloat a[$N$];\n#elif defined LAMP\nfloat a = oops;\n#else\n#error choose\n#endif\n" +
            white}});
  EXPECT_THAT(sandbox.shell("shadertool init").out, HasSubstr("a.frag:4: no variant has LAMP"));
  EXPECT_THAT(sandbox.run("validate --branches").findings(), ElementsAre("unbuilt-branch a.frag:3"));
}

TEST(Switches, OfTheEngineFollowFromWhatTheTextUses) {
  const std::string vertex =
      "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + color, 1.0); }";
  EXPECT_THAT(written_for({{"a.vert", vertex}, {"a.frag", white}}), HasSubstr("<define>USE_COLOR</define>"));
}

TEST(MissingText, IsToldOnceWithASkeleton) {
  const std::string text = painting("INPUT vec4 shade;", "shade * game_time");
  const Sandbox sandbox({{"a.frag", text}, {"b.frag", text}, {"c.frag", text}});
  const std::string out = sandbox.shell("shadertool init").out;
  EXPECT_THAT(out, HasSubstr("3 shaders do not build, since nothing declares INPUT and game_time."));
  EXPECT_THAT(out, Not(HasSubstr("'a' does not build")));
  sandbox.write({{"engine.xml", replace_all(sandbox.read("engine.xml"), "// INPUT",
                                            "#define INPUT uniform\nuniform float game_time;")}});
  sandbox.must("rm shaders.xml && shadertool init --engine engine.xml && shadertool validate --strict");
}

TEST(MissingText, IsNotClaimedForOneFaultAndOverwritesNothing) {
  const std::string text = painting("", "oops");
  const Sandbox one({{"a.frag", text}, {"b.frag", white}});
  EXPECT_THAT(one.shell("shadertool init").out, HasSubstr("'a' does not build"));
  one.must("test ! -e engine.xml");
  const Sandbox taken({{"a.frag", text}, {"b.frag", text}, {"engine.xml", "mine"}});
  taken.must("shadertool init");
  EXPECT_EQ(taken.read("engine.xml"), "mine");
}

TEST(MissingText, MayComeFromAFileThatTheEngineIncludes) {
  const Sandbox sandbox({{"engine.xml", "<engine><prelude>#include \"head.glsl\"</prelude></engine>"},
                         {"head.glsl", "#define GAIN 0.5\n"},
                         {"spare.glsl", "#define LOSS 0.5\n"},
                         {"a.frag", painting("", "vec4(GAIN)")}});
  const std::string out = sandbox.shell("shadertool init --engine engine.xml").out;
  EXPECT_THAT(out, HasSubstr("spare.glsl: not placed"));
  EXPECT_THAT(out, Not(HasSubstr("head.glsl")));
  sandbox.must("shadertool validate --strict");
}

TEST(Update, PassesOverWhatIsIgnored) {
  const Sandbox sandbox({{"shaders.xml", manifest_of("<defaults><ignore><path>old/*</path></ignore></defaults>" +
                                                     shader("s", {"a.frag"}))},
                         {"a.frag", white},
                         {"new.frag", white},
                         {"old/b.frag", white}});
  sandbox.must("shadertool init --update && shadertool validate --strict .");
  EXPECT_THAT(sandbox.read("shaders.xml"), HasSubstr("new.frag"));
  EXPECT_THAT(sandbox.read("shaders.xml"), Not(HasSubstr("b.frag")));
}

}  // namespace
}  // namespace shadertool::test
