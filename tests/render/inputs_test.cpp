#include "base/format.hpp"
#include "base/text.hpp"
#include "support/pictures.hpp"

namespace shadertool::test {
namespace {

const std::string verdict = "? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)";

double share_of(const render::Image& image, Rgb color) {
  double count = 0;
  for (size_t at = 0; at < image.rgba.size(); at += 4)
    count += Rgb{image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]} == color ? 1 : 0;
  return count / static_cast<double>(image.width * image.height);
}

TEST(Inputs, EachSamplerGetsAnotherPicture) {
  const Drawn drawn(filter(
      "texture2D(a, uv) + texture2D(b, uv) - texture2D(c, uv) + texture2D(maskA, uv) - texture2D(maskB, uv)",
      {{"a", "sampler2D"}, {"b", "sampler2D"}, {"c", "sampler2D"}, {"maskA", "sampler2D"}, {"maskB", "sampler2D"}}));
  EXPECT_EQ(drawn.thumbnail["guessed"]["pictures"],
            (Json{{"a", "photo"}, {"b", "photo2"}, {"c", "photo3"}, {"maskA", "clouds"}, {"maskB", "clouds2"}}));
  std::set<std::string> shown;
  for (const Json& file : drawn.thumbnail["inputs"]) shown.insert(drawn.sandbox.read(file));
  EXPECT_EQ(shown.size(), 3U);
}

TEST(Inputs, EveryGeneratedPictureCanBeNamed) {
  Files files{
      {"a.frag", painting("varying vec2 uv; uniform sampler2D t;", "vec4(fract(texture2D(t, uv).rgb * 0.99), 1.0)")}};
  std::string entries;
  for (const std::string_view name : split_words("photo photo2 photo16 cutout glyph glyph_distance spot ramp identity "
                                                 "diffuse2 normal3 scene_color scene_albedo scene_depth "
                                                 "scene_linear_depth scene_position scene_view_position scene_normal "
                                                 "scene_view_normal scene_packed_normal scene_packed_view_normal"))
    entries += shader(name, {"a.frag"}, {runtime("t", "sampler2D")},
                      tag("preview", tag("images", tag("image", tag("name", "t") + tag("picture", name)))));
  files["shaders.xml"] = manifest_of(entries);
  const Drawn drawn(files);
  std::set<std::vector<std::uint8_t>> pictures;
  const Json thumbnails = drawn.ran.json()["thumbnails"];
  for (const Json& thumbnail : thumbnails) pictures.insert(picture_in(drawn.sandbox, thumbnail["file"]).rgba);
  EXPECT_EQ(pictures.size(), 21U);
}

TEST(Inputs, TheBuffersAndTheCameraBelongToOneScene) {
  const std::string position = "texture2D(gPosition, uv).xyz";
  const std::string unprojected = "(invProjection * vec4(vec3(uv, texture2D(gDepth, uv).r) * 2.0 - 1.0, 1.0))";
  const Drawn from_depth(
      filter(fmt::format("distance({0}.xyz / {0}.w, {1}) < 0.01 {2}", unprojected, position, verdict),
             {{"gPosition", "sampler2D"}, {"gDepth", "sampler2D"}, {"invProjection", "mat4"}}),
      "--size 256");
  EXPECT_GT(share_of(from_depth.picture(), {0, 255, 0}), 0.99);
  const Drawn facing(filter(fmt::format("abs(dot(texture2D(gNormal, uv).xyz, normalize(texture2D(gPosition, uv + 1.0 / "
                                        "256.0).xyz - {0}))) < 0.2 && "
                                        "dot(texture2D(gNormal, uv).xyz, viewPos - {0}) > 0.0 {1}",
                                        position, verdict),
                            {{"gPosition", "sampler2D"}, {"gNormal", "sampler2D"}, {"viewPos", "vec3"}}),
                     "--size 256");
  EXPECT_GT(share_of(facing.picture(), {0, 255, 0}), 0.9);
}

TEST(Inputs, AFilterFillsThePictureWhateverItsVertexShader) {
  const std::string color = "vec4(1.0 - texture2D(t, uv).rgb, 1.0)";
  const render::Image expected = Drawn(filter(color, {{"t", "sampler2D"}})).picture();
  const std::vector<std::pair<std::string, Strings>> stages{
      {"gl_Position = projection * view * model * vec4(pos, 1.0); n = normal;",
       {runtime("projection", "mat4"), runtime("view", "mat4"), runtime("model", "mat4")}},
      {"gl_Position = vec4(pos.xy * 2.0 - 1.0, 0.0, 1.0);", {}},
      {"gl_Position = vec4(2.0 * pos.xy * (1.0 / viewport) - 1.0, 0.0, 1.0);", {automatic("viewport", "resolution")}}};
  for (const auto& [body, uniforms] : stages) {
    Strings all = uniforms;
    all.push_back(runtime("t", "sampler2D"));
    const Drawn drawn(
        program({{"a.vert",
                  "attribute vec3 pos, normal; attribute vec2 texcoord; varying vec2 uv; varying vec3 n;\n"
                  "uniform mat4 projection, view, model; uniform vec2 viewport;\nvoid main() { uv = texcoord; " +
                      body + " }"},
                 {"a.frag", painting("varying vec2 uv; uniform sampler2D t;", color)}},
                all));
    EXPECT_EQ(drawn.picture().rgba, expected.rgba) << body;
  }
}

TEST(Inputs, SkinnedAndInstancedMeshesStayWhole) {
  const auto covered = [](const std::string& declarations, const std::string& position) {
    const std::string vertex = "#version 130\nuniform mat4 mvp; " + declarations +
                               "\nin vec4 position; in vec3 normal; out vec3 n;\n"
                               "void main() { n = normal; gl_Position = mvp * (" +
                               position + "); }";
    return count_covered(
        Drawn(program({{"a.vert", vertex},
                       {"a.frag", "#version 130\n" + painting("in vec3 n;", "vec4(n * 0.3 + 0.7, 1.0)")}},
                      {}, "<preview><mesh>torus</mesh></preview>"),
              "--allow unset-uniform")
            .picture());
  };
  const size_t whole = covered("", "position");
  EXPECT_GT(whole, 1000U);
  for (const auto& [declarations, position] :
       Files{{"uniform mat4 bones[32]; in ivec4 ids; in vec4 weights;",
              "(bones[ids.x] * weights.x + bones[ids.y] * weights.y) * position"},
             {"uniform mat4 m[40]; in vec2 index; in float weight0, weight1;",
              "(m[int(index.x)] * weight0 + m[int(index.y)] * weight1) * position"},
             {"uniform vec4 joints[60]; in float joint;",
              "vec4(position * mat3x4(joints[int(joint)], joints[int(joint) + 1], joints[int(joint) + 2]), 1)"},
             {"uniform sampler2D boneTexture;\n#define B(i) texelFetch(boneTexture, ivec2(i, 0), 0)",
              "mat4(B(0), B(1), B(2), B(3)) * position"},
             {"in mat4 instanceTransform;", "instanceTransform * position"},
             {"in vec4 row0, row1, row2, row3;", "mat4(row0, row1, row2, row3) * position"},
             {"in vec4 rotation; in vec3 instanceOrigin; in float size;",
              "vec4((position.xyz + 2.0 * cross(rotation.xyz, cross(rotation.xyz, position.xyz) + rotation.w * "
              "position.xyz)) * size + instanceOrigin, 1)"}})
    EXPECT_EQ(covered(declarations, position), whole) << declarations;
}

TEST(Inputs, AWireframeKnowsItsTriangle) {
  for (const auto& [declarations, weights] :
       Files{{"barycentric", "barycentric"},
             {"vertex0, vertex1, vertex2", "vec3(position == vertex0, position == vertex1, position == vertex2)"}}) {
    const Drawn drawn(program({{"a.vert", fmt::format("attribute vec3 position, {}; varying vec3 w;\nvoid main() {{ w "
                                                      "= {}; gl_Position = vec4(position, 1.0); }}",
                                                      declarations, weights)},
                               {"a.frag", painting("varying vec3 w;", "vec4(w, 1.0)")}}));
    EXPECT_THAT(color_at(drawn.picture(), 0.99, 0.99), is_near({2, 251, 2})) << declarations;
  }
}

TEST(Inputs, ImagesAreBoundInEveryFormatAndShape) {
  struct Case {
    std::string version, format, type, place;
  };
  const std::string pixel = "ivec2(gl_FragCoord.xy)";
  const std::string layer = "ivec3(gl_FragCoord.xy, 1)";
  for (const auto& [version, format, type, place] :
       std::vector<Case>{{"310 es", "rgba8", "image2D", pixel},
                         {"310 es", "r32f", "image2D", pixel},
                         {"310 es", "rgba16f", "image3D", layer},
                         {"310 es", "rgba16ui", "uimage2DArray", layer},
                         {"310 es", "r32i", "iimage2D", pixel},
                         {"310 es", "rgba8_snorm", "imageCube", layer},
                         {"430", "r8", "image2DRect", pixel},
                         {"430", "rg16", "image1D", "int(gl_FragCoord.x)"},
                         {"430", "r11f_g11f_b10f", "imageCubeArray", layer},
                         {"430", "rgba8", "imageBuffer", "int(gl_FragCoord.x) + 2000"}}) {
    const Drawn drawn(fragment(fmt::format("#version {}\nprecision highp float;\nlayout({}, binding = 2) readonly "
                                           "uniform highp {} source;\nout vec4 o;\n"
                                           "void main() {{ o = vec4(vec3(imageLoad(source, {}).rrr) / {}, 1); }}",
                                           version, format, type, place, format.ends_with('i') ? "255.0" : "1.0")),
                      "--size 63");
    EXPECT_GT(count_colors(drawn.picture()), 10U) << format << " " << type;
  }
}

}  // namespace
}  // namespace shadertool::test
