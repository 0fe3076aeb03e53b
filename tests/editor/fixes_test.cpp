#include "base/text.hpp"
#include "support/applications.hpp"
#include "support/client.hpp"

namespace shadertool::test {
namespace {

/// Takes the first quick fix whose title starts so, after which nothing may be left. Gives the text of
/// `shown`.
std::string after_fix(const Files& files, const std::string& title, const std::string& shown = "shaders.xml") {
  Client client(files);
  const Strings findings = client.await(client.sandbox.run().findings());
  SCOPED_TRACE(::testing::PrintToString(findings));
  Json actions = Json::array();
  for (const auto& file : files) {
    const Json range{{"start", position_in("", 0)}, {"end", position_in(file.second, file.second.size())}};
    const Json own = client.ask("textDocument/codeAction",
                                {{"textDocument", {{"uri", client.uri(file.first)}}}, {"range", range}})["result"];
    actions.insert(actions.end(), own.begin(), own.end());
  }
  const auto action = std::ranges::find_if(
      actions, [&](const Json& any) { return any["title"].get<std::string>().starts_with(title); });
  if (action == actions.end()) return "there is no such fix among " + actions.dump();
  client.apply((*action)["edit"]);
  Files now;
  for (const auto& file : files) now[file.first] = client.text(file.first);
  EXPECT_THAT(Sandbox(now).run().findings(), IsEmpty());
  return client.text(shown);
}

Files misspelt(Files files, const std::string& name, const std::string& right, const std::string& wrong) {
  files[name] = replace_all(files[name], right, wrong);
  return files;
}

TEST(QuickFixes, MendEveryDidYouMean) {
  const Files lit = fragment("struct Light { vec4 color; };\n" + painting("uniform Light light;", "light.color"),
                             {runtime("light.color", "vec4")});
  const Files included = with(fragment("#include \"common/paint.glsl\"\n" + white), {{"common/paint.glsl", ""}});
  const Files in_string{{"shaders.xml", manifest_of("<shader><name>s</name><fragment_shader><file_name "
                                                    "variable=\"source\">a.c</file_name></fragment_shader></shader>")},
                        {"a.c", "const char* source = \"void main() { gl_FragColor = vec4(1.0); }\";"}};
  const std::string body = "vec4 paint();\nvec4 paint() { return vec4(1.0); }\n" + painting("", "paint()");
  const std::string wide =
      "#version 100\n#extension GL_OES_standard_derivatives : enable\n" + painting("", "vec4(dFdx(gl_FragCoord.x))");
  struct Slip {
    Files files;
    std::string file;
    std::string right;
    std::string wrong;
  };
  for (const auto& [files, file, right, wrong] : std::vector<Slip>{
           {fragment(tinted, {red_tint}), "a.frag", "= tint", "= tnit"},
           {fragment(tinted, {red_tint}), "shaders.xml", "vec4", "float4"},
           {fragment(tinted, {red_tint}), "shaders.xml", "values>", "value>"},
           {fragment(tinted, {red_tint}), "shaders.xml", "a.frag", "A.frag"},
           {fragment("#version 120\n" + white), "a.frag", "120", "1.20"},
           {fragment(white), "a.frag", "main", "mian"},
           {fragment(wide), "a.frag", "derivatives", "derivative"},
           {lit, "shaders.xml", ".color", ".colour"},
           {included, "a.frag", "common/paint", "comon/paints"},
           {in_string, "shaders.xml", "source", "sorce"},
           {fragment(white, {}, "<engine>raylib</engine>"), "shaders.xml", "raylib", "rayib"},
           {fragment(white, {}, "<variants><option>FOG</option><option>SUN</option><never>FOG SUN</never></variants>"),
            "shaders.xml", "G SUN", "G Sun"},
           {fragment(painting("uniform vec4 at[2];", "at[0] + at[1]"),
                     {automatic("at", "light_position_array", "<size>2</size>")}),
            "shaders.xml", "_array", ""},
           {game("g.c", "void f() { glGetUniformLocation(p, \"tint\"); }"), "g.c", "tint", "tnit"}}) {
    EXPECT_EQ(after_fix(misspelt(files, file, right, wrong), "Change to", file), files.at(file)) << wrong;
  }
  EXPECT_EQ(after_fix(fragment(replace_all(body, "paint();", "pains();")), "Change to", "a.frag"), body);
}

TEST(QuickFixes, AddAMissingEntryInTheManifestsOwnLayout) {
  const std::string entry =
      "\t<shader>\r\n\t\t<name>@</name>\r\n\t\t<fragment_shader><file_name>a.frag</file_name></"
      "fragment_shader>\r\n$\t</shader>\r\n";
  const std::string xml =
      "<shaders>\r\n" + replace_all(entry, "@", "s") + replace_all(entry, "@", "t") + "</shaders>\r\n";
  EXPECT_EQ(
      after_fix({{"shaders.xml", replace_all(xml, "$", "")}, {"a.frag", tinted}}, "Add 'tint'"),
      replace_all(xml, "$",
                  "\t\t<shader_uniforms>\r\n\t\t\t" + runtime("tint", "vec4") + "\r\n\t\t</shader_uniforms>\r\n"));
}

TEST(QuickFixes, SilenceAWarning) {
  EXPECT_THAT(after_fix(fragment(reads_unset), "Allow uninitialized-read on", "a.frag"),
              HasSubstr("vec4(a);  // shadertool: allow uninitialized-read\n"));
  EXPECT_THAT(after_fix(fragment(replace_all(reads_unset, "(a);", "(a); // shadertool: allow undefined-math")),
                        "Allow uninitialized-read on", "a.frag"),
              HasSubstr("allow uninitialized-read, undefined-math"));
  EXPECT_THAT(after_fix(fragment(reads_unset), "Allow uninitialized-read in 's'"),
              HasSubstr("<rule>uninitialized-read</rule>"));
  EXPECT_THAT(after_fix(fragment("uniform vec4 tint;" + white, {red_tint}), "Allow inactive-uniform on"),
              HasSubstr("<!-- shadertool: allow"));
  EXPECT_THAT(
      after_fix(game("g.py", "glGetUniformLocation(p, 'other')\n", white, {}), "Allow app-unknown-name on", "g.py"),
      HasSubstr("')  # shadertool"));
}

}  // namespace
}  // namespace shadertool::test
