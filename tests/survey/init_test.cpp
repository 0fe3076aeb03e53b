#include "base/format.hpp"

#include "base/text.hpp"
#include "manifest/encoding.hpp"
#include "manifest/reader.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string passes_uv = "varying vec2 uv;\nvoid main() { uv = gl_Vertex.xy; gl_Position = ftransform(); }\n";
const std::string reads_uv = painting("varying vec2 uv;", "uv.xyxy");

/// Runs `init`, checks that the result validates, and gives each shader as "name: files engine".
Strings adopt(const Sandbox& sandbox) {
  sandbox.must("shadertool init && shadertool validate");
  Strings shaders;
  for (const ShaderEntry& entry :
       manifest::read_manifest(std::make_shared<SourceFile>("shaders.xml", sandbox.read("shaders.xml"))).shaders) {
    std::string& text = shaders.emplace_back(entry.name.value + ":");
    for (const StageEntry& stage : entry.stages) {
      for (const FileRef& file : stage.preludes) text += " +" + file.path.string();
      for (const FileRef& file : stage.files)
        text += " " + file.path.string() + (file.variable.empty() ? "" : "#" + file.variable);
    }
    if (entry.settings.engine) text += " " + entry.settings.engine->path.string();
  }
  return shaders;
}

TEST(Init, PairsByStemSuffixFolderAndVaryings) {
  const std::string geometry =
      "#version 150\nlayout(points) in;\nlayout(points, max_vertices = 1) out;\nvoid main() {}";
  const Sandbox sandbox({{"wall_vs.glsl", passes_uv},
                         {"wall_fs.glsl", reads_uv},
                         {"blur.frag", reads_uv},
                         {"sky.frag", es100 + white},
                         {"vertex/sea.glsl", passes_uv},
                         {"fragment/sea.glsl", reads_uv},
                         {"g/p.vert", "#version 150\nvoid main() {}"},
                         {"g/p.geom", geometry},
                         {"g/p.frag", "#version 150\nvoid main() {}"},
                         {"sum.comp", "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}"}});
  EXPECT_THAT(adopt(sandbox), ElementsAre("blur: vertex/sea.glsl blur.frag", "g/p: g/p.vert g/p.geom g/p.frag",
                                          "sea: vertex/sea.glsl fragment/sea.glsl", "sky: sky.frag", "sum: sum.comp",
                                          "wall: wall_vs.glsl wall_fs.glsl"));
}

TEST(Init, FindsLibrariesIncludesStringsLanguagesAndEngines) {
  const Sandbox sandbox(
      {{"a/pasted.frag", painting("", "paint()")},
       {"a/paint.glsl", "vec4 paint() { return vec4(1.0); }"},
       {"b/includes.frag", "#include <lib/t.glsl>\n"},
       {"common/lib/t.glsl", "#define T\n" + tinted},
       {"both.glsl", "#ifdef VERTEX_SHADER\n" + passes_uv + "#else\n" + reads_uv + "#endif\n"},
       {"code.cpp", "auto flat_vs = R\"(" + passes_uv + ")\";\nauto flat_fs = R\"(" + reads_uv + ")\";\nint main() {}"},
       {"modern.frag", "out vec4 o;\nvoid main() { o = vec4(1); }"},
       {"toy.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }"}});
  EXPECT_THAT(adopt(sandbox),
              ::testing::IsSupersetOf({"a/pasted: +a/paint.glsl a/pasted.frag", "b/includes: b/includes.frag",
                                       "both: both.glsl both.glsl", "code/flat: code.cpp#flat_vs code.cpp#flat_fs",
                                       "modern: modern.frag", "toy: toy.glsl shadertoy"}));
  EXPECT_THAT(sandbox.read("shaders.xml"), HasSubstr("<dir>common</dir>"));
}

TEST(Init, WritesUniformsAndSaysWhatItLeftOut) {
  const Sandbox sandbox(
      {{"a & b.frag", painting("struct L { vec4 c; float k; }; uniform L l[2]; uniform float time, k[3], unused;",
                               "l[int(time)].c * k[0]")},
       {"broken.frag", painting("", "oops")},
       {"sub/lonely.vert", passes_uv},
       {"noise.glsl", "float noise();"},
       {"old.fp", "!!ARBfp1.0\nEND"},
       {"Program.cs", "void main() {"},
       {"build/CMakeCache.txt", ""},
       {"build/copy.frag", white}});
  const Ran ran = sandbox.shell("shadertool init");
  for (const char* text : {"sub/lonely.vert: not placed: no fragment shader", "noise.glsl: not placed: it has no main",
                           "ARB assembly", "'broken' does not build", "added 2 shaders"}) {
    EXPECT_THAT(ran.out, HasSubstr(text));
  }
  for (const std::string& entry : {automatic("time", "time"), runtime("k", "float", "3"), runtime("l[].c", "vec4"),
                                   std::string("noNamespaceSchemaLocation=\"shaders.xsd\"")}) {
    EXPECT_THAT(sandbox.read("shaders.xml"), HasSubstr(entry));
  }
  EXPECT_EQ(sandbox.read("shaders.xsd"), read_source("schemas/shaders.xsd"));
  EXPECT_THAT(sandbox.run().findings(), ElementsAre("glsl-compile broken.frag:2"));
  EXPECT_EQ(sandbox.shell("shadertool init").status, 2);
}

TEST(Init, UpdateKeepsEveryByteThatWasThere) {
  const std::string head =
      "\xEF\xBB\xBF<shaders>\r\n\t<!-- mine, b\xC3\xA9ton -->\r\n\t<shader>\r\n\t\t<name>s</name>" +
      tag("fragment_shader", tag("file_name", "a.frag")) + "\r\n\t\t";
  const auto utf16 = [](const std::string& text) { return manifest::transcode(text, "UTF-8", "UTF-16LE").text; };
  const Sandbox sandbox(
      {{"shaders.xml", utf16(head + "<shader_uniforms/>\r\n\t</shader>\r\n</shaders><!-- </shaders> -->")},
       {"a.frag", tinted},
       {"b.frag", white}});
  sandbox.must("shadertool init --update && shadertool validate --strict && shadertool init --update");
  EXPECT_EQ(manifest::transcode(sandbox.read("shaders.xml"), "UTF-16LE", "UTF-8").text,
            head + "<shader_uniforms>\r\n\t\t\t" + runtime("tint", "vec4") +
                "\r\n\t\t</shader_uniforms>\r\n\t</shader>\r\n\r\n\t<shader>\r\n\t\t<name>b</name>\r\n\t\t" +
                tag("fragment_shader", tag("file_name", "b.frag")) +
                "\r\n\t</shader>\r\n</shaders><!-- </shaders> -->");
}

TEST(Init, UpdateKeepsTheModeAndTheLinks) {
  const Sandbox sandbox(fragment(tinted));
  const std::string before = sandbox.read("shaders.xml");
  EXPECT_THAT(sandbox.shell("chmod 444 shaders.xml; shadertool init --update").err,
              HasSubstr("'./shaders.xml': it is read-only"));
  EXPECT_EQ(sandbox.read("shaders.xml"), before);
  sandbox.must(
      "chmod 640 shaders.xml; mv shaders.xml real; ln -s real shaders.xml; shadertool init --update && test -L "
      "shaders.xml");
  sandbox.write({{"b.frag", white}});
  sandbox.must(
      "ln real hard; shadertool init --update && test real -ef hard && grep -q b.frag hard && shadertool validate");
  EXPECT_EQ(sandbox.shell("stat -c %a real").out, "640\n");
}

TEST(Init, UpdateTakesTheLineEndsBesideIt) {
  for (const auto& [head, end] : Files{{"", "\r"}, {"<!-- pasted -->\r\n", "\n"}, {"<!-- pasted -->\n", "\r\n"}}) {
    Files files = fragment(tinted);
    const Sandbox plain(files);
    files["shaders.xml"] = head + replace_all(files["shaders.xml"], "\n", end);
    const Sandbox saved(files);
    for (const Sandbox* sandbox : {&plain, &saved}) sandbox->must("shadertool init --update");
    EXPECT_EQ(saved.read("shaders.xml"), head + replace_all(plain.read("shaders.xml"), "\n", end));
  }
}

TEST(Init, AdoptsTheSamples) {
  const Sandbox sandbox;
  sandbox.copy("samples");
  sandbox.must("rm shaders.xml && shadertool init && shadertool validate --strict");
  EXPECT_EQ(sandbox.run("report").json()["programs"].size(), 12U);
}

TEST(Init, LeavesAFolderWithItsOwnManifestAlone) {
  const Sandbox sandbox(
      {{"a.frag", white}, {"sub/b.frag", white}, {"sub/shaders.xml", manifest_of(shader("b", {"b.frag"}))}});
  EXPECT_THAT(adopt(sandbox), ElementsAre("a: a.frag"));
}

TEST(Init, SharesTheVertexShaderThatHasNoNamesake) {
  const Sandbox sandbox(
      {{"pix.vert", passes_uv}, {"pix.frag", reads_uv}, {"screen.vert", passes_uv}, {"post.frag", reads_uv}});
  EXPECT_THAT(adopt(sandbox), ElementsAre("pix: pix.vert pix.frag", "post: screen.vert post.frag"));
}

TEST(Init, TakesTheUsersEngine) {
  const Sandbox sandbox(
      {{"game/a.frag", painting("", "tint")},
       {"game/engine.xml",
        "<engine><fragment_shader><prelude>const vec4 tint = vec4(1.0);</prelude></fragment_shader></engine>"}});
  sandbox.must("shadertool init game --engine game/engine.xml && shadertool validate game --strict");
  EXPECT_THAT(sandbox.read("game/shaders.xml"), HasSubstr("<engine>engine.xml</engine>"));
}

}  // namespace
}  // namespace shadertool::test
