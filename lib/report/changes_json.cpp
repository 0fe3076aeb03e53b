#include "base/text.hpp"
#include "report/change_formats.hpp"
#include "report/finding_json.hpp"

namespace shadertool::report {
namespace {

void write_change(JsonWriter& json, const changes::Change& change) {
  json.field("subject", name(change.subject));
  json.field("name", change.name);
  if (change.subject == changes::Subject::limit) {
    json.field("before", parse_number<size_t>(*change.before));
    json.field("after", parse_number<size_t>(*change.after));
    json.field("limit", change.limit);
    json.field("target", change.target);
  } else {
    json.field("before", change.before);
    json.field("after", change.after);
  }
  if (!change.programs.empty()) json.list("only_in", change.programs);
}

void write_picture_pair(JsonWriter& json, const changes::PicturePair& pair) {
  for (const auto& [key, text] : {std::pair{"variant", &pair.program},
                                  {"output", &pair.output},
                                  {"before", &pair.before},
                                  {"after", &pair.after},
                                  {"difference", &pair.difference},
                                  {"remark", &pair.remark}}) {
    if (!text->empty()) json.field(key, *text);
  }
  json.field("same", pair.remark.empty());
}

void write_shader_change(JsonWriter& json, const changes::ShaderChange& shader) {
  json.field("name", shader.name);
  json.field("manifest", shader.manifest);
  json.field("status", name(shader.status));
  json.list("files", shader.files);
  json.array("programs", [&] {
    for (const changes::ProgramPair& program : shader.programs) json.value(program.label);
  });
  json.array("changes", [&] {
    for (const changes::Change& change : shader.changes) json.object([&] { write_change(json, change); });
  });
  json.array("pictures", [&] {
    for (const changes::PicturePair& pair : shader.pictures) json.object([&] { write_picture_pair(json, pair); });
  });
}

}  // namespace

std::string changes_json(const changes::Comparison& comparison, const Style& /*style*/) {
  const Outcome& outcome = comparison.outcome;
  return JsonWriter::document([&](JsonWriter& json) {
    json.field("format", json_format);
    json.field("revision", comparison.revision);
    json.field("commit", comparison.commit);
    json.field("driver", outcome.driver);
    json.array("diagnostics", [&] {
      for (const Finding& finding : outcome.findings) json.object([&] { write_finding(json, outcome, finding); });
    });
    json.array("fixed", [&] {
      for (const FindingRecord& record : comparison.fixed) json.object([&] { write_record(json, record); });
    });
    json.array("shaders", [&] {
      for (const changes::ShaderChange& shader : comparison.shaders)
        json.object([&] { write_shader_change(json, shader); });
    });
  });
}

}  // namespace shadertool::report
