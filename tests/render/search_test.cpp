#include <cmath>

#include "base/format.hpp"
#include "base/text.hpp"
#include "support/pictures.hpp"

namespace shadertool::test {
namespace {

/// The mean difference between neighbors.
double busyness(const render::Image& image) {
  double sum = 0;
  for (size_t at = 4; at < image.rgba.size(); ++at) sum += std::abs(image.rgba[at] - image.rgba[at - 4]);
  return sum / static_cast<double>(image.rgba.size());
}

Files lit(const std::string& declarations, const std::string& color, Strings uniforms) {
  uniforms.push_back(runtime("mvp", "mat4"));
  return program({{"a.vert", lit_vertex}, {"a.frag", painting("varying vec3 p, n;" + declarations, color)}}, uniforms);
}

TEST(Search, FindsTheSizeOfAValueWithoutAName) {
  const Files effects{{"a step", "vec4(4.0 * abs(texture2D(t, uv + k) - texture2D(t, uv - k)).rgb, 1.0)"},
                      {"a step in texels", "vec4(4.0 * abs(texture2D(t, uv + k / 256.0) - texture2D(t, uv)).rgb, 1.0)"},
                      {"a scaled threshold", "vec4(vec3(step(k * 0.05, texture2D(t, uv).g)), 1.0)"},
                      {"a count", "texture2D(t, floor(uv * k) / k)"},
                      {"a cell", "texture2D(t, floor(uv / k) * k)"},
                      {"a gain", "vec4(texture2D(t, uv).rgb * k * 60.0, 1.0)"}};
  for (const auto& [name, color] : effects) {
    const Drawn drawn(filter(color, {{"t", "sampler2D"}, {"k", "float"}}));
    EXPECT_TRUE(is_varied(drawn.picture())) << name;
    EXPECT_FALSE(drawn.thumbnail.contains("dull")) << name;
  }
}

TEST(Search, ShowsABlurAndASharpeningForWhatTheyAre) {
  const std::string around =
      "(texture2D(t, uv + d) + texture2D(t, uv - d) + texture2D(t, uv + vec2(d.x, -d.y)) + texture2D(t, uv - vec2(d.x, "
      "-d.y))) / 4.0";
  const auto drawn = [](const std::string& color) {
    return Drawn(filter(color, {{"t", "sampler2D"}, {"d", "vec2"}}), "--size 256").picture();
  };
  const double plain = busyness(drawn("texture2D(t, uv) + 0.0 * d.x"));
  EXPECT_LT(busyness(drawn(around)), 0.85 * plain);
  EXPECT_GT(busyness(drawn("2.0 * texture2D(t, uv) - " + around)), 1.3 * plain);
}

TEST(Search, GivesASeparableBlurTexelsAndWeightsThatSumToOne) {
  const std::string tap = "texture2D(t, uv {} direction * texelSize) * weights[1]";
  const Drawn drawn(
      fragment(
          es100 +
          painting(
              "varying vec2 uv; uniform sampler2D t; uniform vec2 direction, texelSize; uniform float weights[2];",
              "texture2D(t, uv) * weights[0] + " + replace_all(tap, "{}", "+") + " + " + replace_all(tap, "{}", "-"))),
      "--allow unset-uniform");
  EXPECT_THAT(drawn.guessed(), ::testing::AllOf(::testing::ContainsRegex("direction=[1-8], 0<"),
                                                HasSubstr("weights=0.333333, 0.333333")));
}

TEST(Search, MakesCellsLargeEnoughToSee) {
  const Drawn drawn(
      fragment(es100 +
               "varying vec2 uv; uniform sampler2D t; uniform float k;\n"
               "void main() { vec2 cell = vec2(k, k * 1.5); gl_FragColor = texture2D(t, uv - mod(uv, cell)); }"),
      "--allow unset-uniform");
  EXPECT_THAT(count_colors(drawn.picture()), ::testing::AllOf(::testing::Gt(50U), ::testing::Lt(500U)));
}

TEST(Search, SetsTheStrengthOfTheLight) {
  for (const char* falloff : {"/ dot(l, l)", "* 8.0"}) {
    const Drawn drawn(lit("uniform vec3 lightPosition, lightColor;\n#define l (lightPosition - p)\n",
                          fmt::format("vec4(lightColor * max(dot(normalize(n), normalize(l)), 0.0) {}, 1.0)", falloff),
                          {runtime("lightPosition", "vec3"), runtime("lightColor", "vec3")}));
    const render::Image image = drawn.picture();
    size_t well_lit = 0;
    for (size_t green = 1; green < image.rgba.size(); green += 4)
      well_lit += image.rgba[green] > 60 && image.rgba[green] < 255 ? 1U : 0U;
    EXPECT_GT(well_lit, count_covered(image) / 3) << falloff;
  }
}

TEST(Search, TakesAPackedVectorApart) {
  const Drawn drawn(filter("vec4(vec3(step(q.x * 0.01, texture2D(t, floor(uv / q.y) * q.y).g)), 1.0)",
                           {{"t", "sampler2D"}, {"q", "vec2"}}));
  EXPECT_TRUE(is_varied(drawn.picture()));
}

TEST(Search, FramesAMeshThatTheVertexStageEnlarges) {
  const Drawn drawn(program({{"a.vert", replace_all(lit_vertex, "vec4(position,", "vec4(1.7 * position,")},
                             {"a.frag", painting("varying vec3 n;", "vec4(n * 0.5 + 0.5, 1.0)")}},
                            {runtime("mvp", "mat4")}));
  EXPECT_THAT(drawn.guessed(), HasSubstr("<zoom>"));
  EXPECT_THAT(color_at(drawn.picture(), 0, 0.5), is_near(background));
}

TEST(Search, NeverChangesWhatIsStated) {
  const std::string text = "#version 120\n" + painting("uniform float a, b = 0.02, c[2], open; uniform sampler2D t;",
                                                       "vec4(a, b, c[0], texture2D(t, vec2(open + c[1])).a)");
  const Drawn drawn(fragment(text,
                             {uniform("a", "float", "0.01"), runtime("b", "float"), runtime("c", "float"),
                              runtime("open", "float"), runtime("t", "sampler2D")},
                             tag("preview", "<set>c[0]=0.04</set>")));
  EXPECT_THAT(color_at(drawn.picture()), is_near({3, 5, 10}));
  EXPECT_THAT(drawn.thumbnail["guessed"]["set"].get<Strings>(), ElementsAre(HasSubstr("c[1]="), HasSubstr("open=")));
}

TEST(Search, ListsGuessesThatPasteIntoThePreview) {
  const std::string block =
      "#version 330\nin vec2 uv; out vec4 o; uniform sampler2D t; struct L { vec3 color; }; uniform L l[2];\n"
      "uniform B { float k; bool on; } b;\nvoid main() { o = texture(t, uv + b.k) * vec4(l[0].color + l[1].color, "
      "b.on); }";
  for (Files files :
       {filter("texture2D(t, floor(uv * k) / k)", {{"t", "sampler2D"}, {"k", "float"}}),
        filter("vec4(tint, texture2D(t, uv).a)", {{"t", "sampler2D"}, {"tint", "vec3"}}),
        lit("uniform vec3 lightColor;", "vec4(lightColor * n.y * 0.02, 1.0)", {runtime("lightColor", "vec3")}),
        fragment(block, {runtime("t", "sampler2D"), runtime("l[].color", "vec3")})}) {
    const Drawn guessing(files);
    EXPECT_THAT(guessing.sandbox.read("out/index.html"), HasSubstr(markup_escaped(guessing.guessed())));
    files["shaders.xml"] =
        replace_all(files["shaders.xml"], "</shader>", tag("preview", guessing.guessed()) + "</shader>");
    const Drawn stating(files);
    EXPECT_THAT(stating.guessed(), Not(::testing::ContainsRegex("<[a-z]"))) << guessing.guessed();
    EXPECT_EQ(stating.picture().rgba, guessing.picture().rgba) << guessing.guessed();
  }
}

TEST(Search, FillsALongArrayWithoutListingIt) {
  const Drawn drawn(
      fragment("#version 430\nbuffer D { float data[100000]; }; out vec4 o;\nvoid main() { o = vec4(data[99999]); }"));
  EXPECT_EQ(drawn.thumbnail["guessed"]["from_scene"], Json({"data"}));
  EXPECT_THAT(color_at(drawn.picture()), is_near({255, 255, 255}));
}

TEST(Search, SaysWhenNothingShows) {
  for (const auto& [color, reason] :
       Files{{"texture2D(t, uv)", "unchanged"}, {"vec4(texture2D(t, uv).rgb * 0.0, 1.0)", "flat"}}) {
    const Drawn drawn(filter(color, {{"t", "sampler2D"}}));
    EXPECT_EQ(drawn.thumbnail["dull"], reason);
    EXPECT_THAT(drawn.ran.err, HasSubstr("no guessed inputs showed anything for 's'"));
    EXPECT_THAT(drawn.sandbox.read("out/index.html"), HasSubstr("No candidate showed anything"));
  }
}

TEST(Search, ChoosesTheSameWhateverElseIsDrawn) {
  Files files;
  std::string entries;
  for (int i = 0; i < 4; ++i) {
    const std::string name = fmt::format("s{}", i);
    files[name + ".frag"] =
        (i % 2 == 0 ? es100 : "") + painting("varying vec2 uv; uniform sampler2D t; uniform float k;",
                                             fmt::format("texture2D(t, uv + sin(uv.yx * {}.0) * k)", 5 + i));
    entries += shader(name, {name + ".frag"}, {runtime("t", "sampler2D"), runtime("k", "float")});
  }
  files["shaders.xml"] = manifest_of(entries);
  Sandbox(files).must(
      "r='shadertool render --no-cache --size 32'; $r -o a -j 1 && $r -o b -j 3 && $r -o c --shader s3 && diff -r a b "
      "&& cmp a/s3.png c/s3.png");
}

TEST(Search, KeepsTheGuessesOfAReference) {
  const auto with_gain = [](const char* gain) {
    return filter(fmt::format("vec4(texture2D(t, uv).bgr * k * {}, 1.0)", gain), {{"t", "sampler2D"}, {"k", "float"}});
  };
  const Drawn before(with_gain("20.0"));
  const std::string check = "render -o new --size 64 --check out";
  EXPECT_THAT(before.sandbox.run(check).findings(), IsEmpty());
  // A new search would make up for the change, and draw the same picture.
  ASSERT_THAT(color_at(Drawn(with_gain("100.0")).picture()), is_near(color_at(before.picture())));
  before.sandbox.write(with_gain("100.0"));
  EXPECT_THAT(before.sandbox.run(check).findings(), ElementsAre("render-mismatch a.frag:2"));
}

TEST(PreviewValues, AreCheckedAndGiveWayToTheCommandLine) {
  const auto with = [](const std::string& preview) {
    return filter("vec4(k, 0.0, 0.0, 1.0)", {{"k", "float"}, {"speed", "float"}}, preview);
  };
  EXPECT_THAT(color_at(Drawn(with("<set>k = 0.25</set>")).picture()), is_near({64, 0, 0}));
  EXPECT_THAT(color_at(Drawn(with("<set>k=0.25</set>"), "--set k=0.5").picture()), is_near({128, 0, 0}));
  const auto by_default = [](const std::string& set) {
    return Files{{"a.frag", tinted},
                 {"b.frag", white},
                 {"shaders.xml", manifest_of(tag("defaults", tag("preview", tag("set", set))) +
                                             shader("s", {"a.frag"}, {red_tint}) + shader("b", {"b.frag"}))}};
  };
  EXPECT_THAT(color_at(Drawn(by_default("tint=0, 1, 0, 1")).picture()), is_near({0, 255, 0}));
  const std::string quiet = "validate --allow inactive-uniform";
  expect_scenarios(
      {{"misspelt", with("<set>sped=1</set>"), {"unknown-uniform shaders.xml:3"}, "did you mean 'speed'?", quiet},
       {"too many", with("<set>k=1, 2</set>"), {"uniform-values shaders.xml:3"}, "it is float", quiet},
       {"no value", with("<set>k</set>"), {"schema shaders.xml:3"}, "NAME=VALUES", quiet},
       {"two meshes", with("<mesh>quad</mesh><mesh>cube</mesh>"), {"schema shaders.xml:3"}, "only one <mesh>", quiet},
       {"a default that fits nowhere",
        by_default("tnit=1"),
        {"unknown-uniform shaders.xml:2"},
        "tint",
        "render -o out --size 4"}});
}

}  // namespace
}  // namespace shadertool::test
