#include "report/finding_json.hpp"

namespace shadertool::report {

void write_finding(JsonWriter& json, const Outcome& outcome, const Finding& finding) {
  const RuleInfo& rule = info(finding.rule);
  json.field("rule", rule.name);
  json.field("severity", name(finding.severity()));
  json.field("message", finding.message);
  json.place(finding.span);
  json.field("end_column", finding.span.end().column);
  json.array("shaders", [&] {
    for (const size_t index : finding.shaders) {
      if (!outcome.shaders[index].is_loose()) json.value(outcome.shaders[index].entry.name.value);
    }
  });
  json.array("notes", [&] {
    for (const Note& note : finding.notes) {
      json.object([&] {
        json.field("message", note.message);
        if (note.span.file) json.place(note.span);
      });
    }
  });
  // A reader that made only the first of several edits would break the file.
  if (!finding.fix || !finding.fix->twins.empty()) return;
  json.object("fix", [&, &fix = *finding.fix] {
    json.place(fix.span);
    json.field("end_column", fix.span.end().column);
    json.field("replacement", fix.replacement);
  });
}

void write_record(JsonWriter& json, const FindingRecord& record) {
  json.field("rule", record.rule);
  json.field("message", record.message);
  json.field("file", record.file);
  if (!record.shader.empty()) json.field("shader", record.shader);
}

}  // namespace shadertool::report
