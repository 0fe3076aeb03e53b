#include "base/format.hpp"
#include "base/text.hpp"
#include "support/pictures.hpp"

namespace shadertool::test {
namespace {

std::string reads(const std::string& source, const std::string& more = "") {
  return tag("preview", tag("images", tag("image", tag("name", "t") + tag("shader", source) + more)));
}

/// Each entry takes one line, and the first is on line 2.
std::string pass(const std::string& name, const std::string& file, const std::string& settings = "") {
  return replace_all(shader(name, {file}, {}, "<allow><rule>unset-sampler</rule></allow>" + settings), "\n", "") + "\n";
}

Files passes(const std::string& entries) {
  const std::string input = "uniform sampler2D t; varying vec2 uv;";
  return {{"shaders.xml", manifest_of(entries)},
          {"bright.frag", painting("", "vec4(4.0, -1.0, step(0.5, gl_TexCoord[0].t), 1.0)")},
          {"half.frag", es100 + painting(input, "texture2D(t, uv) * vec4(0.5, -0.5, 1.0, 1.0)")},
          {"two.frag", "void main() { gl_FragData[0] = vec4(0.0); gl_FragData[1] = vec4(1.0, -1.0, 0.0, 1.0); }"},
          {"a.comp", "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}"},
          {"broken.frag", "?"}};
}

TEST(Passes, ReadEachOtherUnclampedHoweverTheyAreSelected) {
  const Files files = passes(pass("c", "half.frag", reads("d")) + pass("a", "bright.frag") +
                             pass("b", "half.frag", reads("a")) + pass("d", "half.frag", reads("b")));
  for (const char* options : {"", "--shader c", "--shard 1/4"}) {
    const Drawn drawn(files, options);
    EXPECT_THAT(color_at(drawn.picture(), 0.5, 0.1), is_near({128, 32, 255})) << options;
    EXPECT_THAT(color_at(drawn.picture(), 0.5, 0.9), is_near({128, 32, 0})) << options;
    EXPECT_EQ(drawn.ran.json()["thumbnails"].size(), *options == '\0' ? 4U : 1U);
  }
}

TEST(Passes, MayPickAnOutput) {
  const auto drawn = [](const char* output) {
    return color_at(
        Drawn(passes(pass("s", "half.frag", reads("two", tag("output", output))) + pass("two", "two.frag"))).picture());
  };
  EXPECT_THAT(drawn("gl_FragData[1]"), is_near({128, 128, 0}));
  EXPECT_THAT(drawn("depth"), is_near({64, 0, 128}));
}

TEST(Passes, ADefaultSparesItsOwnSource) {
  const Drawn drawn(passes(tag("defaults", reads("b")) + pass("s", "half.frag") + pass("b", "half.frag", reads("a")) +
                           pass("a", "bright.frag")));
  EXPECT_THAT(color_at(drawn.picture(), 0.5, 0.9), is_near({255, 0, 0}));
}

TEST(Passes, FaultsAreFindings) {
  const Files cycle = passes(pass("a", "half.frag", reads("b")) + pass("b", "half.frag", reads("a")) +
                             pass("c", "half.frag", reads("a")));
  const std::string draw = "render -o out --size 4";
  expect_scenarios({
      {"a cycle", cycle, {"image-source shaders.xml:3"}, "'b' would need its own output, by way of 'a'"},
      {"a cycle, drawn", cycle, {"image-source shaders.xml:3"}, "cycle", draw},
      {"behind a cycle", cycle, {"image-source shaders.xml:3"}, "cycle", draw + " --shader c"},
      {"itself", passes(pass("a", "half.frag", reads("a"))), {"image-source shaders.xml:2"}, "cycle"},
      {"misspelt",
       passes(pass("a", "half.frag", reads("brigth")) + pass("bright", "bright.frag")),
       {"image-source shaders.xml:2"},
       "did you mean 'bright'?",
       draw},
      {"compute",
       passes(pass("a", "half.frag", reads("b")) + pass("b", "a.comp")),
       {"image-source shaders.xml:2"},
       "compute"},
      {"no such output",
       passes(pass("a", "half.frag", reads("b", "<output>x</output>")) + pass("b", "bright.frag")),
       {"image-source shaders.xml:2"},
       "only depth and gl_FragColor",
       draw},
      {"broken",
       passes(pass("a", "half.frag", reads("b")) + pass("b", "broken.frag")),
       {"render-failed shaders.xml:2"},
       "'b' does not build",
       draw + " --shader a"},
      {"a misspelt sampler",
       passes(pass("a", "half.frag", replace_all(reads("b"), ">t<", ">tex<")) + pass("b", "bright.frag")),
       {"unknown-uniform shaders.xml:2"},
       "an image for 'tex'"},
      {"the cause",
       passes(pass("a", "half.frag", reads("b")) + pass("b", "broken.frag")),
       {"render-failed shaders.xml:2"},
       "unexpected",
       draw + " --shader a"},
      {"two sources",
       passes(pass("a", "half.frag", reads("a", "<picture>photo</picture>"))),
       {"schema shaders.xml:2"},
       "only one of"},
  });
}

TEST(Passes, SurviveTranslation) {
  Sandbox(passes(pass("b", "half.frag", reads("a")) + pass("a", "bright.frag")))
      .must(
          "shadertool translate --to glsl330 -o new && shadertool render -o before --size 8 && "
          "shadertool render new/shaders.xml -o after --size 8 --check before && "
          "shadertool translate --to glsl330 -o part --shader b && shadertool validate part/shaders.xml");
}

TEST(Frames, SweepATransitionAndMoveEveryPass) {
  Files files = passes(pass("s", "half.frag", reads("fade")) +
                       shader("fade", {"fade.frag"}, {runtime("progress", "float"), automatic("t", "time")}));
  files["fade.frag"] = painting("uniform float progress, t;", "vec4(2.0 * progress, 0.0, t / 4.0, 1.0)");
  const Drawn drawn(files, "--frames 3");
  const render::Image strip = picture_in(drawn.sandbox, drawn.thumbnail["turntable"]);
  EXPECT_THAT(color_at(strip, 0.5, 0.1), is_near({0, 0, 64}));
  EXPECT_THAT(color_at(strip, 0.5, 0.5), is_near({128, 0, 128}));
  EXPECT_THAT(color_at(strip, 0.5, 0.9), is_near({255, 0, 191}));
}

TEST(Size, MayBeWideOrTall) {
  const Files sized = fragment(painting("uniform vec2 r;", "vec4(r / 255.0, 1.0, 1.0)"), {automatic("r", "resolution")},
                               "<preview><mesh>sphere</mesh></preview>");
  const size_t round = count_covered(Drawn(sized, "--size 40").picture());
  for (const auto& [width, height] : {std::pair{90, 40}, {40, 90}}) {
    const render::Image image = Drawn(sized, fmt::format("--size {}x{}", width, height)).picture();
    EXPECT_EQ(std::pair(image.width, image.height), (std::pair<size_t, size_t>(width, height)));
    EXPECT_THAT(color_at(image), is_near({width, height, 255}));
    EXPECT_NEAR(static_cast<double>(count_covered(image)), static_cast<double>(round), 4);
  }
  for (const char* size : {"64x", "x64", "0x4", "4x5000", "1x2x3"})
    EXPECT_THAT(Sandbox(sized).run(fmt::format("render -o out --size {}", size)).err, HasSubstr("N or WxH")) << size;
}

TEST(PictureCache, SparesTheDriverAndFollowsEveryInput) {
  const Drawn drawn(passes(pass("s", "half.frag", reads("a")) + pass("a", "bright.frag")));
  // No draw fits in this time.
  EXPECT_THAT(drawn.sandbox.run("render -o again --size 64 --timeout 0.001").findings(), IsEmpty());
  drawn.sandbox.must("diff -r out again");
  drawn.sandbox.must("sed -i s/4.0/1.0/ bright.frag && shadertool render -o out --size 64 --shader s");
  EXPECT_EQ(color_at(drawn.picture())[0], 128);
}

}  // namespace
}  // namespace shadertool::test
