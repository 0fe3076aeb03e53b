#include <pugixml.hpp>

#include "support/projects.hpp"

namespace shadertool::test {
namespace {

const Files awkward{
    {"shaders.xml", manifest_of(shader("100% &lt;a&gt;", {"a, b:é.frag"}) + shader("fine", {}) + "<junk/>")},
    {"a, b:é.frag", "/* é \x1b[2J */ " + tinted}};

TEST(Report, DescribesEverythingThatAProgramDeclares) {
  const Sandbox sandbox(program(
      {{"a.vert",
        "#version 130\nuniform vec4 tint;\nin vec3 p;\nflat out int k;\nvoid main() { k = 1; gl_Position = "
        "ftransform() * tint * p.x; }"},
       {"a.frag",
        "#version 130\nstruct S { bool b[2]; };\nuniform S s; uniform vec4 lamp[8], tint; uniform float gain = "
        "2.0;\nflat in int k;\nout vec4 o;\n"
        "void main() { o = lamp[2] * float(s.b[k]); }"}},
      {red_tint, automatic("lamp", "light_position_array", "<size>8</size>"), uniform("s.b", "bool", "true, 0")},
      "<targets><target>gl3.3</target></targets>"));
  const Json program = sandbox.run("report").json()["programs"][0];
  const Json& uniforms = program["uniforms"];
  EXPECT_EQ(uniforms[0],
            Json::parse(R"({"name": "tint", "type": "vec4", "array_size": null, "precision": null, "active": true,
      "declared": {"file": "a.vert", "line": 2, "column": 14}, "stages": ["vertex", "fragment"], "source": "constant",
      "entries": [{"name": "tint", "source": "constant", "values": [1.0, 0.0, 0.0, 1.0], "elements": 1}]})"));
  EXPECT_EQ(uniforms[1]["members"][0]["array_size"], 2);
  EXPECT_EQ(uniforms[1]["entries"][0]["values"], Json({true, false}));
  EXPECT_EQ(uniforms[2]["array_size"], 8);
  EXPECT_EQ(uniforms[2]["entries"][0]["auto_type"], "light_position_array");
  EXPECT_EQ(std::tuple(uniforms[3]["source"], uniforms[3]["active"], uniforms[3]["initializer"][0]),
            std::tuple("initializer", false, 2.0));
  EXPECT_EQ(program["builtin_state"], Json({"gl_ModelViewProjectionMatrix"}));
  EXPECT_EQ(std::tuple(program["attributes"][0]["name"], program["varyings"][1]["interpolation"],
                       program["outputs"][0]["name"]),
            std::tuple("p", "flat", "o"));
  EXPECT_EQ(program["limits"]["fragment_uniform_vectors"], Json({{"used", 9}, {"limit", 256}}));
}

TEST(Report, FitsItsSchemaAndNeverVaries) {
  const Sandbox sandbox;
  sandbox.copy("samples");
  sandbox.copy("tests/cases/uniforms");
  sandbox.write({{"b.frag",
                  "#version 430\nlayout(std430) buffer B { mat2 m[2][2]; float open[]; } b;\nlayout(location = 1, "
                  "binding = 2) uniform sampler2D t;\nvoid main() {}"},
                 {"blocks.xml", manifest_of(shader("b", {"b.frag"}) + shader("absent", {"no.frag"}))}});
  // The copy of the schema forbids fields that it does not describe.
  sandbox.write({{"check.py", R"(
import json, os, sys, jsonschema
def close(node):
    if isinstance(node, dict):
        for child in node.values(): close(child)
        if node.get("type") == "object": node.setdefault("additionalProperties", False)
schema = json.load(open(os.environ["SOURCE"] + "/schemas/report.schema.json"))
if sys.argv[1:]: schema = {"$defs": schema["$defs"], "$ref": "#/$defs/" + sys.argv[1]}
close(schema)
jsonschema.validate(json.load(sys.stdin), schema)
)"}});
  EXPECT_EQ(sandbox.run("report blocks.xml").json()["programs"][0]["blocks"][0]["offsets_guaranteed"], true);
  for (const char* command : {"report", "validate --no-driver --format json", "report uniforms.xml",
                              "report blocks.xml", "render -o out --size 8 --frames 2 --shader water --format json",
                              "translate --to msl -o out --shader wall --format json"}) {
    sandbox.must(std::string("shadertool ") + command + " | /usr/bin/python3 check.py");
  }
  sandbox.must(commit_all +
               "; shadertool validate uniforms.xml --baseline known --update-baseline; sed -i s/vec3/vec4/ *.frag");
  sandbox.must("shadertool report uniforms.xml --baseline known | /usr/bin/python3 check.py");
  for (const std::string arguments : {"uniforms.xml", "blocks.xml -o changes --size 8 --target gl3.3"})
    sandbox.must("shadertool diff HEAD --format json " + arguments + " | /usr/bin/python3 check.py comparison");
  sandbox.must(
      "shadertool report -j 1 --no-cache >1.json; LC_ALL=de_DE.UTF-8 shadertool report -j 7 --no-cache -o 2.json; cmp "
      "1.json 2.json");
}

TEST(Sarif, HasWhatCodeScanningNeeds) {
  const Sandbox sandbox(awkward);
  const auto first_result = [&] {
    return sandbox.shell("shadertool validate --format sarif").json()["runs"][0]["results"][0];
  };
  const Json run = sandbox.shell("shadertool validate --format sarif").json()["runs"][0];
  const Json result = first_result();
  EXPECT_EQ(result["locations"][0]["physicalLocation"],
            Json::parse(R"({"artifactLocation": {"uri": "a%2C%20b%3A%C3%A9.frag"},
      "region": {"startLine": 1, "startColumn": 27, "endLine": 1, "endColumn": 31}})"));
  const Json& rule = run["tool"]["driver"]["rules"][result["ruleIndex"].get<size_t>()];
  EXPECT_EQ(rule["id"], "unset-uniform");
  for (const char* field : {"shortDescription", "fullDescription", "help"})
    EXPECT_FALSE(rule[field]["text"].get<std::string>().empty());
  EXPECT_EQ(result["partialFingerprints"].items().begin().key(), "shadertoolLineHash/v1");
  sandbox.must("sed -i '1i // moved' a*.frag");
  EXPECT_EQ(first_result()["partialFingerprints"], result["partialFingerprints"]);
}

TEST(Github, EscapesPropertiesAndMessages) {
  EXPECT_THAT(Sandbox(awkward).shell("shadertool validate --format github").out,
              ::testing::StartsWith(
                  "::error file=a%2C b%3Aé.frag,line=1,col=27,endLine=1,endColumn=31,title=unset-uniform::'tint' is "
                  "read, but nothing sets it"
                  "%0Ashaders.xml:2:15: note: list it in the <shader_uniforms> of '100%25 <a>'\n"));
}

TEST(Junit, HasACaseForEachShaderAndForTheManifest) {
  const Sandbox sandbox(awkward);
  const std::string xml = sandbox.shell("shadertool validate --format junit").out;
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  Strings cases;
  for (const pugi::xml_node test : document.child("testsuites").child("testsuite").children()) {
    cases.push_back(std::string(test.attribute("name").value()) + "=" +
                    test.child("failure").attribute("type").value());
  }
  EXPECT_THAT(cases, ElementsAre("100% <a>=unset-uniform", "fine=", "shaders.xml=schema"));
  EXPECT_EQ(document.child("testsuites").attribute("failures").as_int(), 2);
  EXPECT_THAT(xml, Not(HasSubstr("\x1b")));
}

TEST(TextOutput, IsColoredOnlyWhenAskedOrOnATerminal) {
  const Sandbox sandbox(awkward);
  const std::string on_terminal = "TERM=xterm script -qec 'shadertool validate' /dev/null";
  EXPECT_THAT(sandbox.shell("shadertool validate").out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(sandbox.shell("shadertool validate --color always").out, HasSubstr("\x1b[1;31merror:"));
  EXPECT_THAT(sandbox.shell("NO_COLOR= " + on_terminal).out, HasSubstr("\x1b[1;31merror:"));
  EXPECT_THAT(sandbox.shell("NO_COLOR=1 " + on_terminal).out, Not(HasSubstr("\x1b[1")));
}

}  // namespace
}  // namespace shadertool::test
