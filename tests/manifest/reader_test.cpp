#include "base/format.hpp"

#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "manifest/embedded.hpp"
#include "manifest/encoding.hpp"
#include "manifest/engine_reader.hpp"
#include "manifest/vocabulary.hpp"
#include "model/auto_type.hpp"
#include "model/basic_type.hpp"
#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const std::string clean = manifest_of(shader("s", {"a.frag"}, {red_tint}));

Files with(std::string xml) { return {{"shaders.xml", std::move(xml)}, {"a.frag", tinted}}; }
Files edited(std::string_view from, std::string_view to) { return with(replace_all(clean, from, to)); }

TEST(Manifest, ReadsTheSameHoweverItIsSaved) {
  const std::string body = manifest_of(shader("béton", {"béton.frag"}, {red_tint, uniform("é", "float", "1")}));
  const auto saved = [&](const std::string& declared, const std::string& actual, const std::string& mark) {
    return manifest::transcode(fmt::format(R"({}<?xml version="1.0" encoding="{}"?>{})", mark, declared, body), "UTF-8",
                               actual)
        .text;
  };
  const std::string bom(utf8_bom);
  const Sandbox sandbox({{"shaders.xml", body}, {"béton.frag", tinted}});
  const Ran reference = sandbox.run("report");
  ASSERT_THAT(reference.findings(), ElementsAre("unknown-uniform shaders.xml:6"));
  for (const std::string& bytes :
       {bom + body, replace_all(body, "\n", "\r\n"), replace_all(body, "\n", "\r"), saved("UTF-16", "UTF-16LE", bom),
        saved("UTF-16", "UTF-16BE", bom), saved("UTF-8", "UTF-16LE", bom), saved("utf-16", "UTF-8", ""),
        saved("ISO-8859-1", "ISO-8859-1", ""), saved("windows-1252", "windows-1252", ""),
        replace_all(body, "1, 0,", " 1, <!-- red --><![CDATA[0]]> ,"),
        replace_all(body, "<file_name>", "<file_name> .\\")}) {
    sandbox.write({{"shaders.xml", bytes}});
    EXPECT_EQ(sandbox.run("report").out, reference.out) << printable(bytes);
  }
}

TEST(Manifest, LocatesBadXml) {
  expect_scenarios({
      {"empty", with(""), {"xml-syntax shaders.xml:1"}, "empty"},
      {"unclosed", edited("</values>", ""), {"xml-syntax shaders.xml:5"}, "expected </values>"},
      {"cut short", edited("</shaders>\n", ""), {"xml-syntax shaders.xml:7"}, "ends before </shaders>"},
      {"ampersand", edited(">s<", ">a & b<"), {"xml-syntax shaders.xml:2"}, "&amp;"},
      {"undeclared Latin-1", edited(">s<", ">b\xE9ton<"), {"xml-syntax shaders.xml:2"}, "declare its encoding"},
      {"blank first line",
       with("\n<?xml version=\"1.0\"?>" + clean),
       {"xml-syntax shaders.xml:2"},
       "nothing may stand before"},
      {"entity", with("<!DOCTYPE shaders [<!ENTITY e \"x\">]>\n" + clean), {"xml-syntax shaders.xml:1"}, "entities"},
      {"unknown encoding",
       with(R"(<?xml version="1.0" encoding="klingon"?>)" + clean),
       {"xml-syntax shaders.xml:1"},
       "klingon"},
  });
}

TEST(Manifest, WordsSchemaFaultsPlainly) {
  expect_scenarios({
      {"another tool's", with("<materials/>"), {"schema shaders.xml:1"}, "another tool's"},
      {"namespace", edited("<shaders>", "<shaders xmlns='urn:x'>"), {"schema shaders.xml:1"}, "xmlns"},
      {"misspelt tag", edited("values>", "value>"), {"schema shaders.xml:5"}, "did you mean <values>"},
      {"misplaced tag",
       edited("<shader_uniforms>", red_tint + "<shader_uniforms>"),
       {"schema shaders.xml:4"},
       "belongs in <shader_uniforms>"},
      {"missing child", edited("<type>vec4</type>", ""), {"schema shaders.xml:5"}, "lacks <type>"},
      {"repeated child", edited("<type>", "<name>x</name><type>"), {"schema shaders.xml:5"}, "only one <name>"},
      {"attribute", edited("<uniform>", "<uniform type='x'>"), {"schema shaders.xml:5"}, "as an element"},
      {"bare file name",
       edited("<file_name>a.frag</file_name>", "a.frag"),
       {"schema shaders.xml:3"},
       "lacks <file_name>"},
      {"stray text", edited("<type>", "oops<type>"), {"schema shaders.xml:5"}, "not text"},
      {"HLSL type", edited("vec4", "float4"), {"schema shaders.xml:5"}, "did you mean 'vec4'"},
      {"empty name", edited(">tint<", "> <"), {"schema shaders.xml:5"}, "is empty"},
      {"size zero", fragment(white, {runtime("x", "vec4", "0")}), {"schema shaders.xml:5"}, "from 1"},
      {"late defaults", edited("</shaders>", "<defaults/></shaders>"), {"schema shaders.xml:7"}, "must come before"},
      {"unknown engine",
       fragment(white, {}, "<engine>codae</engine>"),
       {"schema shaders.xml:3"},
       "did you mean 'codea'"},
  });
}

TEST(Manifest, ChecksTheRestAfterAFault) {
  const std::string unset = shader("t", {"a.frag"});
  expect_scenarios({
      {"after a bad entry",
       with(manifest_of(shader("s", {"a.frag"}, {automatic("t", "tiem")}) + unset)),
       {"unset-uniform a.frag:1", "schema shaders.xml:5"},
       R"(["t"])"},
      {"after a stray element",
       with(manifest_of("<junk/>" + shader("s", {}, {uniform("x", "vec5", "1")}) + unset)),
       {"unset-uniform a.frag:1", "schema shaders.xml:2", "schema shaders.xml:5"}},
      {"two faults in one entry",
       fragment(tinted, {"<junk/>", automatic("t", "tiem")}),
       {"schema shaders.xml:5", "schema shaders.xml:6"}},
      {"same name", with(manifest_of(unset + unset)), {"unset-uniform a.frag:1", "duplicate-shader shaders.xml:7"}},
      {"same uniform", fragment(tinted, {red_tint, red_tint}), {"duplicate-uniform shaders.xml:6"}},
      {"bad values still set it",
       fragment(tinted, {uniform("tint", "vec4", "\n1, 2")}),
       {"uniform-values shaders.xml:5"}},
      {"missing parameter",
       fragment(tinted, {automatic("tint", "light_position", "<size>2</size>")}),
       {"auto-parameter shaders.xml:5"},
       "light_position_array"},
      {"extra parameter",
       fragment(tinted, {automatic("tint", "packed_time", "<index>0</index>")}),
       {"auto-parameter shaders.xml:5"},
       "takes no <index>"},
  });
}

TEST(Manifest, LaysSettingsOverDefaults) {
  const std::string defaults =
      "<defaults><glsl_version>100</glsl_version><defines><define>A=1</define><define>B=1</define></defines></"
      "defaults>";
  const Sandbox sandbox(
      {{"shaders.xml", manifest_of(defaults +
                                   shader("s", {"a.frag"}, {},
                                          "<glsl_version>120</glsl_version><defines><define>B=2</define></defines>") +
                                   shader("t", {"a.frag"}))},
       {"a.frag", white}});
  const Json programs = sandbox.run("report -D A=3").json()["programs"];
  EXPECT_EQ(programs[0]["language"], "120");
  EXPECT_EQ(programs[1]["language"], "100");
  EXPECT_EQ(programs[0]["defines"], Json({{"A", "3"}, {"B", "2"}}));
}

TEST(Schema, ListsWhatTheCodeKnows) {
  const manifest::Vocabulary vocabulary(manifest::manifest_xsd());
  EXPECT_EQ(vocabulary.type("auto_type").choices, names_of(auto_types()));
  EXPECT_EQ(vocabulary.type("rule").choices, names_of(rule_catalogue()));
  EXPECT_EQ(vocabulary.type("target").choices, names_of(all_targets()));
  for (const std::string& type : vocabulary.type("glsl_type").choices)
    EXPECT_TRUE(parse_basic_type(canonical_type_name(type)) || type == "sampler" || type == "any") << type;
  for (const std::string& language : vocabulary.type("language").choices)
    EXPECT_TRUE(parse_language(language)) << language;
}

TEST(Schema, HoldsForTheBuiltInEngines) {
  EXPECT_EQ(manifest::engine_files().size(), 12U);
  for (const auto& [name, text] : manifest::engine_files()) {
    Findings findings;
    EXPECT_TRUE(manifest::read_engine(std::make_shared<SourceFile>("engine.xml", std::string(text)), findings)) << name;
  }
}

}  // namespace
}  // namespace shadertool::test
