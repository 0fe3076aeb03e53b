#include "base/format.hpp"

#include "base/text.hpp"
#include "support/pictures.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string quad = "<preview><mesh>quad</mesh></preview>";
const std::string render = "render -o out --size 32";

render::Image draw(const Files& files, const std::string& options = "") {
  const Sandbox sandbox(files);
  sandbox.must("shadertool " + render + " --strict " + options);
  return picture_in(sandbox, "out/s.png");
}

/// For a picture that shows `step(0.5, uv)` in red and green.
void expect_upright(const render::Image& image) {
  EXPECT_THAT(color_at(image, 0, 0), is_near({0, 255, 0}));
  EXPECT_THAT(color_at(image, 0.99, 0.99), is_near({255, 0, 0}));
}

TEST(Draw, TheQuadFillsThePictureUpright) {
  const std::string shows_uv = painting("varying vec2 uv;", "vec4(step(0.5, uv), 0.0, 1.0)");
  expect_upright(draw(fragment(painting("", "vec4(step(0.5, gl_TexCoord[0].st), 0.0, 1.0)"))));
  expect_upright(draw(fragment(es100 + shows_uv)));
  expect_upright(draw(fragment("void mainImage(out vec4 c, vec2 p) { c = vec4(step(16.0, p), 0, 0); }", {},
                               "<engine>shadertoy</engine>")));
  expect_upright(draw(program({{"a.frag", es100 + shows_uv},
                               {"a.vert",
                                "attribute vec2 vertexUV; attribute vec3 aPos; uniform mat4 m; varying vec2 uv;\n"
                                "void main() { uv = vertexUV; gl_Position = m * vec4(aPos, 1.0); }"}},
                              {runtime("m", "mat4")})));
  expect_upright(draw(program(
      {{"a.frag", shows_uv},
       {"a.vert", "varying vec2 uv;\nvoid main() { uv = gl_Vertex.xy / 600.0 + 0.5; gl_Position = ftransform(); }"}},
      {}, "<preview><mesh>quad</mesh><scale>300</scale></preview>")));
}

TEST(Draw, UsesTheUsersImageAndItsSize) {
  const std::string png = render::encode_png({2, 2, {0, 255, 0, 255, 255, 255, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255}});
  const std::string text = painting("uniform sampler2D t; uniform ivec3 size;",
                                    "texture2D(t, gl_TexCoord[0].st) * float(size == ivec3(2, 2, 1))");
  for (const char* name : {"t", "diffuse"}) {
    const std::string texture = "<texture>diffuse</texture>";
    expect_upright(
        draw(program({{"a.frag", text}, {"i.png", png}},
                     {automatic("t", "texture", texture), automatic("size", "texture_size", texture)},
                     tag("preview", tag("images", tag("image", tag("name", name) + tag("file_name", "i.png")))))));
  }
}

TEST(Draw, HasAPlaceholderForEverySamplerType) {
  const Files lookups{{"1D", "texture(t, 0.4)"},
                      {"2D", "texture(t, vec2(0.4))"},
                      {"3D", "texture(t, vec3(0.4))"},
                      {"Cube", "texture(t, vec3(0.4))"},
                      {"2DRect", "texture(t, vec2(30))"},
                      {"1DArray", "texture(t, vec2(0.4, 30))"},
                      {"2DArray", "texture(t, vec3(0.4))"},
                      {"CubeArray", "texture(t, vec4(0.4))"},
                      {"Buffer", "texelFetch(t, 7710)"},
                      {"2DMS", "texelFetch(t, ivec2(1), 0)"},
                      {"2DMSArray", "texelFetch(t, ivec3(0), 0)"},
                      {"1DShadow", "texture(t, vec3(0.9))"},
                      {"2DShadow", "texture(t, vec3(0.9)) - texture(t, vec3(0.38, 0.6, 0.9))"},
                      {"CubeShadow", "texture(t, vec4(-1, 0, 0, 0.9))"},
                      {"2DRectShadow", "texture(t, vec3(0.9))"},
                      {"1DArrayShadow", "texture(t, vec3(0.9))"},
                      {"2DArrayShadow", "texture(t, vec4(0.9))"},
                      {"CubeArrayShadow", "texture(t, vec4(-1, 0, 0, 0), 0.9)"}};
  Files files;
  std::string entries;
  for (const auto& [shape, lookup] : lookups) {
    for (const std::string& prefix : contains(shape, "Shadow") ? Strings{""} : Strings{"", "i", "u"}) {
      const std::string type = fmt::format("{}sampler{}", prefix, shape);
      files[type + ".frag"] = fmt::format(
          "#version 400\nuniform {} t;\nout vec4 o;\nvoid main() {{ o = vec4(vec4({}).g > 0.1); }}", type, lookup);
      entries += shader(lowercase(type), {type + ".frag"}, {runtime("t", type)});
    }
  }
  files["shaders.xml"] = manifest_of(entries);
  const Sandbox sandbox(files);
  const Json thumbnails = sandbox.run("render -o out --size 4").json()["thumbnails"];
  EXPECT_EQ(thumbnails.size(), files.size() - 1);
  for (const Json& thumbnail : thumbnails)
    EXPECT_THAT(color_at(picture_in(sandbox, thumbnail["file"])), is_near({255, 255, 255})) << thumbnail["name"];
}

TEST(Draw, FramesEveryMeshAndSmoothsItsEdge) {
  const std::string far_away = "v 100 100 5\nv 120 100 5\nv 120 120 5\nv 100 120 5\nmtllib absent.mtl\nf 1 2 3 4\n";
  for (const char* mesh : {"cube", "sphere", "torus", "m.obj"}) {
    const render::Image image = draw(program({{"a.frag", white}, {"m.obj", far_away}}, {},
                                             tag("preview", tag("mesh", mesh) + "<background>0, 0, 1</background>")));
    for (const double along : {0.0, 0.5, 0.99}) EXPECT_THAT(color_at(image, along, 0), is_near({0, 0, 255})) << mesh;
    EXPECT_THAT(color_at(image, 0.5, 0.62), is_near({255, 255, 255})) << mesh;
    EXPECT_EQ(count_colors(image), 5U) << mesh;
  }
}

TEST(Draw, ReadsObjFilesAsTheyAreSaved) {
  const auto with_mesh = [](const std::string& obj) {
    return program({{"a.frag", painting("", "gl_TexCoord[0]")}, {"m.obj", obj}}, {},
                   "<preview><mesh>m.obj</mesh></preview>");
  };
  const std::string corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n";
  const std::string clean = corners + "f 1 2 3\nf 1 3 4\n";
  const render::Image expected = draw(with_mesh(clean));
  for (const std::string& obj :
       {corners + "f 1 2 3 # one\nf 1 3 4#two", corners + "g C:\\parts\\\nf 1 2 3\nf 1 3 \\\r\n 4\n",
        corners + "f 1/0/0 2/0/0 3/0/0\nf 1//0 3/0 4/\n", replace_all(clean, "0\n", "+0. # 0.5 0.5\n"),
        "\xEF\xBB\xBF" + replace_all(replace_all(clean, "\n", "\r"), " ", "\t")})
    EXPECT_EQ(draw(with_mesh(obj)).rgba, expected.rgba) << obj;
  expect_scenarios({{"decimal commas",
                     with_mesh("\nv 0,5 0 0\n" + clean),
                     {"render-failed shaders.xml:2"},
                     "'0,5' on line 2",
                     render}});
}

TEST(Draw, RefusesWhatCannotFitBeforeItStarts) {
  const auto with_image = [](size_t width, size_t height) {
    // Only the header says so: the pixels are never reached.
    std::string png = render::encode_png({1, 1, {0, 0, 0, 0}});
    for (const auto& [at, size] : {std::pair{18U, width}, {22U, height}})
      png.replace(at, 2, {static_cast<char>(size >> 8U), static_cast<char>(size)});
    return program({{"a.frag", white}, {"i.png", png}}, {},
                   tag("preview", tag("images", tag("image", tag("name", "diffuse") + tag("file_name", "i.png")))));
  };
  expect_scenarios({
      {"too wide",
       with_image(40000, 1),
       {"render-failed shaders.xml:2"},
       "40000x1, but the driver's limit is 16384",
       render},
      {"too many pixels",
       with_image(16000, 16000),
       {"render-failed shaders.xml:2"},
       "all images together may have",
       render},
  });
  const Sandbox sandbox(fragment(white));
  for (const auto& [options, says] : Files{{"--size 4096 --frames 3", "may be 1 at most, since a draw gets 2048 MiB"},
                                           {"--frames 200", "may be 127 at most, since browsers"}}) {
    const Ran ran = sandbox.run("render -o out " + options);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(says));
  }
}

TEST(Draw, TakesEveryKindOfProgram) {
  const std::string head = "#version 430\n";
  const Files ends{{"a.vert", head + "in vec3 pos;\nvoid main() { gl_Position = vec4(pos * 0.8, 1); }"},
                   {"a.frag", head + "out vec4 o;\nvoid main() { o = gl_FragCoord / 32; }"}};
  const auto between = [&](Files files) {
    files.insert(ends.begin(), ends.end());
    return program(files, {}, "<preview><mesh>sphere</mesh></preview>");
  };
  for (const char* input : {"points", "lines", "lines_adjacency", "triangles", "triangles_adjacency"}) {
    EXPECT_GT(
        count_colors(draw(between(
            {{"a.geom", head + "layout(" + input +
                            ") in;\nlayout(points, max_vertices = 1) out;\n"
                            "void main() { gl_Position = gl_in[0].gl_Position; gl_PointSize = 2; EmitVertex(); }"}}))),
        20U)
        << input;
  }
  EXPECT_GT(
      count_colors(draw(between(
          {{"a.tese", head + "layout(quads) in;\nvoid main() { gl_Position = mix(mix(gl_in[0].gl_Position, "
                             "gl_in[1].gl_Position, gl_TessCoord.x),"
                             "mix(gl_in[3].gl_Position, gl_in[2].gl_Position, gl_TessCoord.x), gl_TessCoord.y); }"}}))),
      20U);
  EXPECT_GT(count_colors(draw(program({}))), 20U) << "the fixed function";
  EXPECT_GT(count_colors(
                draw(program({{"a.vert", "void main() { gl_FrontColor = gl_Color; gl_Position = ftransform(); }"}}))),
            20U);
  EXPECT_THAT(color_at(draw(fragment("#version 460\nout vec4 o;\nvoid main() { o = vec4(1); }"))),
              is_near({255, 255, 255}));

  const Sandbox computes(program({{"a.comp", head + "layout(local_size_x = 1) in;\nvoid main() {}"}}));
  EXPECT_THAT(computes.run(render).json()["thumbnails"], IsEmpty());
  EXPECT_THAT(computes.read("out/index.html"), HasSubstr("compute program"));
}

TEST(Draw, ObeysItsOptions) {
  const Files timed =
      fragment(painting("uniform float t; uniform vec2 k;", "vec4(t / 4.0, k, 1.0)"),
               {automatic("t", "time"), uniform("k", "vec2", "0, 0")}, "<variants><option>A</option></variants>");
  EXPECT_THAT(color_at(draw(timed, "--time 2 --set k=1,0.25")), is_near({128, 255, 64}));
  const Sandbox sandbox(timed);
  const Json thumbnails = sandbox.run(render + " --frames 3 --all-variants").json()["thumbnails"];
  ASSERT_EQ(thumbnails.size(), 2U);
  const render::Image strip = picture_in(sandbox, thumbnails[1]["turntable"]);
  EXPECT_EQ(strip.height, 96U);
  EXPECT_THAT(color_at(strip, 0.5, 0.9), is_near({191, 0, 0}));
  EXPECT_THAT(sandbox.run(render + " --set kk=1,2").err, HasSubstr("no program has"));
  EXPECT_THAT(sandbox.run(render + " --set k=1").err, HasSubstr("it is vec2"));
}

TEST(Draw, FindsWhatOnlyDrawingShows) {
  const std::string endless =
      "void main() { float s = 0.0; for (;;) { for (;;) { for (;;) s += sin(s + gl_FragCoord.x); if (s < 0.0) break; } "
      "if (s == 1.0) break; } gl_FragColor = vec4(s); }";
  expect_scenarios({
      {"blank", fragment("void main() { discard; }"), {"render-blank shaders.xml:2"}, "", render},
      {"black is not blank", fragment(painting("", "vec4(0.0)")), {}, "", render},
      {"NaN",
       fragment(painting("uniform float k;", "vec4(sqrt(k))"), {uniform("k", "float", "-1")}),
       {"render-nan shaders.xml:2"},
       "1024 pixels",
       render},
      {"infinity",
       fragment(painting("uniform float k;", "vec4(1.0 / k)"), {uniform("k", "float", "0")}),
       {"render-nan shaders.xml:2"},
       "",
       render},
      {"bad mesh",
       program({{"a.frag", white}, {"m.obj", "v 0 0 0\nf 1 2 3"}}, {}, "<preview><mesh>m.obj</mesh></preview>"),
       {"render-failed shaders.xml:2"},
       "the mesh",
       render},
      {"endless",
       {{"shaders.xml", manifest_of(shader("a", {"a.frag"}) + shader("b", {"b.frag"}))},
        {"a.frag", replace_all(endless, "for (;;) s", "for (int i = 0; i < 60000; i++) s")},
        {"b.frag", "void main() { discard; }"}},
       {"render-failed shaders.xml:2", "render-blank shaders.xml:7"},
       "more than 5 s",
       "render -o out --size 600 -j 1 --timeout 5"},
  });
}

TEST(Check, ComparesWithoutTouchingTheReferences) {
  const Sandbox sandbox(fragment(tinted, {red_tint}));
  const std::string check = render + " --check refs";
  sandbox.must("shadertool render -o refs --size 32 && cp -r refs kept");
  EXPECT_THAT(sandbox.run(check + " --set tint=0.99,0,0,1").findings(), IsEmpty());
  const Ran changed = sandbox.run(check + " --set tint=0.9,0,0,1");
  EXPECT_THAT(changed.findings(), ElementsAre("render-mismatch a.frag:2"));
  EXPECT_THAT(color_at(picture_in(sandbox, changed.json()["thumbnails"][0]["difference"])), is_near({140, 0, 0}));
  EXPECT_THAT(sandbox.run("render -o out --size 16 --check refs").out, HasSubstr("the reference is 32x32"));
  EXPECT_EQ(sandbox.run("render -o ./refs/ --check refs").status, 2);
  sandbox.must("diff -r refs kept; rm refs/s.png; echo 'Some GPU' >refs/renderer.txt");
  const Ran missing = sandbox.run(check);
  EXPECT_THAT(missing.out, HasSubstr("there is no reference"));
  EXPECT_THAT(missing.err, HasSubstr("another renderer, Some GPU"));
}

TEST(Gallery, IsOneFileAndTheSameOnEveryRun) {
  const Sandbox sandbox(
      {{"shaders.xml", manifest_of(shader("&lt;script&gt;&quot;x", {"a.frag"}) + shader("../up", {"b.frag"}))},
       {"a.frag", tinted},
       {"b.frag", "<b>"}});
  EXPECT_EQ(sandbox.run(render).status, 1);
  const std::string page = sandbox.read("out/index.html");
  for (const char* text :
       {"&lt;script&gt;&quot;x", "data:image/png;base64,", "unset-uniform", "&lt;b&gt;", "does not build"})
    EXPECT_THAT(page, HasSubstr(text));
  EXPECT_THAT(page, Not(HasSubstr("<b>")));
  sandbox.must(
      "for j in 1 3; do shadertool render $SOURCE/samples/shaders.xml --size 48 -j $j -o $j; done; diff -r 1 3");
}

TEST(Draw, FeedsTwoDimensionalCodeItsKindOfPosition) {
  const auto draws = [](const std::string& vertex, const Strings& uniforms) {
    return draw(program({{"a.vert", "varying vec2 uv;\n" + vertex},
                         {"a.frag", painting("varying vec2 uv;", "vec4(step(0.5, uv), 0.0, 1.0)")}},
                        uniforms));
  };
  expect_upright(
      draws("attribute vec4 vertex;\nvoid main() { uv = vertex.zw; gl_Position = vec4(vertex.xy, 0.0, 1.0); }", {}));
  expect_upright(
      draws("attribute vec2 pos; uniform vec2 u_resolution;\n"
            "void main() { uv = pos / u_resolution; gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0); }",
            {runtime("u_resolution", "vec2")}));
}

TEST(Draw, GuessesAKernelThatSumsToOne) {
  const Files files = fragment(painting("uniform float kernel[3];", "vec4(0.4 * (kernel[0] + kernel[1] + kernel[2]))"),
                               {runtime("kernel", "float")});
  EXPECT_THAT(color_at(draw(files), 0.5, 0.5), is_near({102, 102, 102}));
}

TEST(Draw, TakesALooseFile) {
  const Sandbox sandbox(Files{{"toy.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(step(16.0, p), 0, 1); }"}});
  const Ran ran = sandbox.run(render + " toy.glsl --engine shadertoy --format json");
  expect_upright(picture_in(sandbox, Json::parse(ran.out)["thumbnails"].at(0)["file"]));
}

TEST(Draw, NeverOverwritesAnImageThatItReads) {
  const std::string png = render::encode_png({1, 1, {0, 255, 0, 255}});
  const Sandbox sandbox(
      program({{"a.frag", white}, {"s.png", png}}, {},
              tag("preview", tag("images", tag("image", tag("name", "t") + tag("file_name", "s.png"))))));
  EXPECT_THAT(sandbox.run("render -o .").err, HasSubstr("would overwrite 's.png'"));
  EXPECT_EQ(sandbox.read("s.png"), png);
}

}  // namespace
}  // namespace shadertool::test
