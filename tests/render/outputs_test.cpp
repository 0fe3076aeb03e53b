#include "base/format.hpp"
#include "base/text.hpp"
#include "support/pictures.hpp"

namespace shadertool::test {
namespace {

const std::string soft_disc = "vec4(1.0, 0.5, 0.0, 1.0 - smoothstep(0.0, 0.4, length(uv - 0.5)))";
const std::string check_again = "render -o new --size 64 --check out";

TEST(Alpha, ASoftDiscIsSoft) {
  const render::Image image = Drawn(filter(soft_disc, {}, "<background>0, 0, 1</background>")).picture();
  EXPECT_THAT(color_at(image, 0.5, 0.5), is_near({254, 127, 1}));
  EXPECT_NEAR(color_at(image, 0.7, 0.5)[0], 128, 12);
  EXPECT_THAT(color_at(image, 0, 0), is_near({0, 0, 255}));
}

TEST(Alpha, ParticlesShowThroughEachOther) {
  const Drawn drawn(
      program({{"a.vert", "void main() { gl_PointSize = 12.0; gl_Position = ftransform(); }"},
               {"a.frag", "#version 120\n" + painting("", "vec4(1, 1, 1, 1.0 - 2.0 * length(gl_PointCoord - 0.5))")}}));
  const render::Image image = drawn.picture();
  // No sprite's clear corner hides the sprites behind it.
  for (const double along : {0.3, 0.4, 0.5, 0.6, 0.7}) EXPECT_GT(color_at(image, along, 0.45)[0], 100);
  EXPECT_GT(count_colors(image), 50U);
}

TEST(Alpha, AShaderForTextGetsLetters) {
  for (const auto& [coverage, picture] : Files{{"texture2D(t, uv).r", "glyph"},
                                               {"texture2D(t, uv).a", "cutout"},
                                               {"smoothstep(0.48, 0.52, texture2D(t, uv).r)", "glyph_distance"}}) {
    const Drawn drawn(filter(fmt::format("vec4(1.0, 0.0, 0.0, {})", coverage), {{"t", "sampler2D"}}));
    EXPECT_EQ(drawn.thumbnail["guessed"]["pictures"]["t"], picture);
    EXPECT_THAT(color_at(drawn.picture(), 0.31, 0.59), is_near({255, 0, 0})) << "the bar of the A";
    EXPECT_LT(color_at(drawn.picture(), 0.31, 0.7)[0], 110) << "below it";
  }
}

TEST(Alpha, DistanceFieldTextIsCrisp) {
  const Drawn drawn(filter("vec4(1, 0, 0, smoothstep(0.5 - k, 0.5 + k, texture2D(font, uv).a))",
                           {{"font", "sampler2D"}, {"k", "float"}}));
  EXPECT_THAT(color_at(drawn.picture(), 0.31, 0.59), is_near({255, 0, 0}));
  EXPECT_LT(color_at(drawn.picture(), 0.31, 0.66)[0], 110);
}

TEST(Alpha, AParticleThatFadesByDepthIsASoftSpot) {
  const Drawn drawn(program(
      {{"a.vert",
        "attribute vec3 pos; attribute vec2 texcoord; uniform mat4 view, projection; varying vec2 uv; varying float "
        "z;\n"
        "void main() { vec4 p = view * vec4(0, 0, 0, 1) + vec4(pos.xy, 0, 0); z = -p.z; uv = texcoord; gl_Position = "
        "projection * p; }"},
       {"a.frag", painting("varying vec2 uv; varying float z; uniform sampler2D sceneDepth, particle;",
                           "texture2D(particle, uv) * step(z, texture2D(sceneDepth, gl_FragCoord.xy / 64.0).r)")}},
      {runtime("view", "mat4"), runtime("projection", "mat4"), runtime("sceneDepth", "sampler2D"),
       runtime("particle", "sampler2D")}));
  EXPECT_GT(color_at(drawn.picture())[0], 250);
  EXPECT_NEAR(color_at(drawn.picture(), 0.75, 0.5)[0], 170, 20);
}

TEST(Alpha, AnOutputWithoutOneIsOpaque) {
  EXPECT_FALSE(Drawn(fragment("#version 330\nout vec3 o;\nvoid main() { o = vec3(1); }")).thumbnail.contains("alpha"));
}

TEST(Alpha, CarelessAlphaHidesNothing) {
  for (const char* color : {"vec4(uv.xxx, 0.0)", "vec4(uv.x)", "vec4(uv.xxx, 0.5)", "vec4(uv.xxx, 7.0)"})
    EXPECT_THAT(color_at(Drawn(filter(color)).picture(), 0.25, 0.5), is_near({66, 66, 66})) << color;
}

TEST(Alpha, WithNothingGuessedTheColorsStayAsWritten) {
  const render::Image image = Drawn(filter(soft_disc, {}, "<mesh>quad</mesh>")).picture();
  EXPECT_EQ(count_colors(image), 1U);
  EXPECT_EQ(image.pixel(0, 0)[3], 0);
  EXPECT_EQ(count_colors(Drawn(filter(soft_disc, {}, "<alpha>ignore</alpha>")).picture()), 1U);
  const std::string stated = "<mesh>quad</mesh><alpha>premultiplied</alpha><background>0, 0, 1</background>";
  EXPECT_THAT(color_at(Drawn(filter("vec4(0.5, 0.0, 0.0, 0.25)", {}, stated)).picture()), is_near({128, 0, 191}));
}

TEST(Alpha, ACheckSeesAnyChange) {
  for (const auto& [before, after] :
       Files{{"1.0", "0.0"}, {"0.0", "1.0"}, {"0.1", "0.05"}, {"0.1 * uv.x", "0.1 * uv.y"}}) {
    const Drawn drawn(filter("vec4(uv, 0.0, " + before + ")"));
    drawn.sandbox.write(filter("vec4(uv, 0.0, " + after + ")"));
    EXPECT_THAT(drawn.sandbox.run(check_again).out, HasSubstr("in alpha")) << before;
  }
}

TEST(References, ThoseOfTheFirstReleaseStillHold) {
  const Sandbox sandbox;
  sandbox.copy("tests/render/released");
  const std::string check = "render -o out --size 24 --check references --allow non-portable";
  EXPECT_THAT(sandbox.run(check).findings(), IsEmpty());
  EXPECT_THAT(sandbox.run(check).err, HasSubstr("for 4 references, only the colors were compared"));
  sandbox.must("sed -i s/0.75/0.25/ disc.frag");
  EXPECT_THAT(sandbox.run(check).findings(), ElementsAre("render-mismatch disc.frag:3"));
}

TEST(References, SeeWhatThePictureDoesNotShow) {
  struct Change {
    Files project;
    std::string from, to, says, options;
  };
  const std::string head = "#version 330\n";
  for (const auto& [project, from, to, says, options] : std::vector<Change>{
           {fragment(head + "out vec4 a; out vec4 b;\nvoid main() { a = b = vec4(1); }"), "out vec4 b", "vec4 b",
            "writes 1 output, but wrote 2"},
           {fragment(head + "out uint id;\nvoid main() { id = 7u; }"), "7u", "9000u", "from 0 to 9000"},
           {fragment("void main() { gl_FragDepth = gl_FragCoord.x / 64.0; }"), "64", "128", "run from"},
           {filter("vec4(uv.x < 0.5 ? 0.25 : 1.0, 0.0, 0.0, step(0.5, uv.x) * uv.y)", {}, "<alpha>blend</alpha>"),
            "0.25", "0.5", "50.0%"},
           {filter("vec4(uv, min(progress, 1.0), 1.0)", {{"progress", "float"}}), "1.0)", "0.9)",
            "the animation of 's'", "--frames 2"},
           {filter("vec4(uv, metal, 1.0)", {{"metal", "float"}}), "metal", "rough", "no guess for rough"}}) {
    const Drawn drawn(project, options);
    drawn.sandbox.must(fmt::format("sed -i 's/{}/{}/{}' a.frag shaders.xml", from, to, options.empty() ? "g" : ""));
    EXPECT_THAT(drawn.sandbox.run(fmt::format("{} {}", check_again, options)).out, HasSubstr(says));
  }
}

TEST(References, ADamagedOneIsNoPass) {
  const Drawn drawn(filter(soft_disc));
  const std::string png = drawn.sandbox.read("out/s.png");
  const size_t inner = png.find("PNG", 8);
  for (const std::string& damaged :
       {png.substr(0, png.size() / 8), png.substr(0, inner) + "???" + png.substr(inner + 3)}) {
    drawn.sandbox.write({{"refs/s.png", damaged}});
    EXPECT_THAT(drawn.sandbox.run("render -o new --size 64 --check refs").findings(),
                ElementsAre("render-mismatch a.frag:2"));
  }
}

TEST(Outputs, ADepthPassShowsItsDepth) {
  const std::string vertex =
      "uniform mat4 lightSpace; attribute vec4 position;\nvoid main() { gl_Position = lightSpace * position; }";
  for (const Files& stages :
       {Files{{"a.vert", vertex}}, Files{{"a.vert", vertex}, {"a.frag", "void main() {}"}},
        Files{{"a.vert", "#version 100\n" + vertex}, {"a.frag", "#version 100\nvoid main() {}"}}}) {
    const Drawn drawn(program(stages, {runtime("lightSpace", "mat4")}, "<preview><mesh>sphere</mesh></preview>"));
    EXPECT_THAT(drawn.ran.findings(), IsEmpty());
    EXPECT_EQ(drawn.thumbnail["outputs"][0]["name"], "depth");
    EXPECT_THAT(color_at(drawn.picture()), is_near({242, 242, 242}));
    EXPECT_LT(color_at(drawn.picture(), 0.08, 0.5)[0], 160);
    EXPECT_THAT(color_at(drawn.picture(), 0, 0), is_near(background));
  }
}

TEST(Outputs, EachIsShownAndChecked) {
  for (const std::string& text :
       Strings{"void main() { gl_FragData[0] = vec4(1, 0, 0, 1); gl_FragData[1] = vec4(0, 1, 0, 1); gl_FragData[2] = "
               "vec4(0, 0, 1, 1); }",
               "#version 130\nout vec4 r, g, b;\nvoid main() { r = vec4(1, 0, 0, 1); g = vec4(0, 1, 0, 1); b = vec4(0, "
               "0, 1, 1); }",
               "#version 300 es\nprecision highp float; layout(location = 3) out uvec4 id; layout(location = 0) out "
               "vec4 c[2];\n"
               "void main() { c[0] = vec4(1, 0, 0, 1); c[1] = vec4(0, 1, 0, 1); id = uvec4(0, 0, 9, 1); }"}) {
    const Drawn drawn(fragment(text));
    std::vector<Rgb> colors;
    for (const Json& output : drawn.thumbnail["outputs"])
      colors.push_back(color_at(picture_in(drawn.sandbox, output["file"])));
    EXPECT_THAT(colors, ElementsAre(Rgb{255, 0, 0}, Rgb{0, 255, 0}, Rgb{0, 0, 255})) << text;
    drawn.sandbox.write({{"a.frag", replace_all(text, "vec4(0, 1, 0, 1)", "vec4(0, 0.5, 0, 1)")}});
    const Json changed = drawn.sandbox.run(check_again).json();
    EXPECT_EQ(changed["diagnostics"].size(), 1U);
    EXPECT_EQ(changed["thumbnails"][0]["outputs"][1]["difference"], "new/s.output1.diff.png");
  }
}

}  // namespace
}  // namespace shadertool::test
