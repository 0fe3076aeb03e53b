
#include <map>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "json/writer.hpp"
#include "report/formats.hpp"
#include "report/opinions.hpp"

namespace shadertool::report {
namespace {

/// SARIF reads braces as placeholders, and `[text](target)` as a link (3.11.5, 3.11.6).
void write_message(JsonWriter& json, std::string text) {
  for (const auto& [from, to] : {std::pair{"{", "{{"}, {"}", "}}"}, {"](", "\\]("}}) text = replace_all(text, from, to);
  json.object("message", [&] { json.field("text", text); });
}

void write_rule(JsonWriter& json, const RuleInfo& rule) {
  const auto plain = [&](std::string_view markdown) { json.field("text", replace_all(markdown, "`", "'")); };
  json.field("id", rule.name);
  json.object("shortDescription", [&] { plain(rule.summary); });
  json.object("fullDescription", [&] { plain(rule.explanation); });
  json.object("help", [&] {
    plain(rule.fix);
    json.field("markdown", fmt::format("{}\n\n{}", rule.explanation, rule.fix));
  });
  json.object("defaultConfiguration", [&] { json.field("level", name(rule.severity)); });
}

void write_physical_location(JsonWriter& json, const Span& span) {
  json.object("physicalLocation", [&] {
    json.object("artifactLocation", [&] { json.field("uri", percent_encoded(span.file->path())); });
    json.object("region", [&, begin = span.begin(), end = span.end()] {
      json.field("startLine", begin.line);
      json.field("startColumn", begin.column);
      json.field("endLine", end.line);
      json.field("endColumn", end.column);
    });
  });
}

void write_locations(JsonWriter& json, const Span& span) {
  json.array("locations", [&] { json.object([&] { write_physical_location(json, span); }); });
}

void write_related_locations(JsonWriter& json, std::vector<Note> notes) {
  std::erase_if(notes, [](const Note& note) { return !note.span.file; });
  if (notes.empty()) return;
  json.array("relatedLocations", [&] {
    for (size_t i = 0; i < notes.size(); ++i) {
      json.object([&] {
        write_physical_location(json, notes[i].span);
        json.field("id", i + 1);
        write_message(json, notes[i].message);
      });
    }
  });
}

/// Each stays the same when lines above its finding come and go. `primaryLocationLineHash` is for GitHub to work out.
class Fingerprints {
 public:
  std::string next(const Finding& finding) {
    const LineIndex& lines = finding.span.file->lines();
    const std::string_view line = lines.line_text(lines.line_of(finding.span.offset));
    std::string& hash = hashes_[{finding.span.file->path(), lines.line_of(finding.span.offset), finding.rule}];
    if (hash.empty()) hash = hash_of({info(finding.rule).name, finding.span.file->path(), trim(line)});
    return fmt::format("{}:{}", hash.substr(0, 16), ++occurrences_[hash]);
  }

 private:
  std::map<std::tuple<std::string_view, size_t, Rule>, std::string> hashes_;
  std::map<std::string, int> occurrences_;
};

void write_results(JsonWriter& json, const Findings& findings) {
  Fingerprints fingerprints;
  for (const Finding& finding : findings) {
    json.object([&, &rule = info(finding.rule)] {
      json.field("ruleId", rule.name);
      json.field("ruleIndex", static_cast<int>(rule.rule));
      json.field("level", name(finding.severity()));
      write_message(json, message_with_notes(finding));
      write_locations(json, finding.span);
      json.object("partialFingerprints", [&] { json.field("shadertoolLineHash/v1", fingerprints.next(finding)); });
      write_related_locations(json, finding.notes);
    });
  }
}

void write_invocation(JsonWriter& json, const Outcome& outcome) {
  json.field("executionSuccessful", true);
  json.array("toolExecutionNotifications", [&] {
    for (const SoleOpinion& opinion : sole_opinions(outcome)) {
      json.object([&] {
        json.field("level", "note");
        write_message(json, printable(describe(outcome, opinion)));
        write_locations(json, outcome.shaders[opinion.shader].entry.name.span);
      });
    }
  });
}

void write_tool(JsonWriter& json) {
  json.field("name", "shadertool");
  json.field("semanticVersion", tool_version());
  json.array("rules", [&] {
    for (const RuleInfo& rule : rule_catalogue()) json.object([&] { write_rule(json, rule); });
  });
}

void write_run(JsonWriter& json, const Outcome& outcome) {
  json.object("tool", [&] { json.object("driver", [&] { write_tool(json); }); });
  json.array("invocations", [&] { json.object([&] { write_invocation(json, outcome); }); });
  json.field("columnKind", "unicodeCodePoints");
  json.array("results", [&] { write_results(json, outcome.findings); });
}

}  // namespace

std::string sarif(const Outcome& outcome, const Style& /*style*/) {
  return JsonWriter::document([&](JsonWriter& json) {
    json.field("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json.field("version", "2.1.0");
    json.array("runs", [&] { json.object([&] { write_run(json, outcome); }); });
  });
}

}  // namespace shadertool::report
