#include "diag/text.hpp"
#include "report/formats.hpp"
#include "report/json_values.hpp"
#include "report/opinions.hpp"

namespace shadertool::report {
namespace {

constexpr int format_version = 1;

Json finding_json(const Outcome& outcome, const Finding& finding) {
  const RuleInfo& rule = info(finding.rule);
  Json object = roomy_object();
  object["rule"] = rule.name;
  object["severity"] = name(rule.severity);
  object["message"] = finding.message;
  add_place(object, finding.span);
  object["end_column"] = finding.span.end().column;
  Json& shaders = object["shaders"] = Json::array();
  for (const size_t index : finding.shaders) {
    if (!outcome.shaders[index].is_loose()) shaders.push_back(outcome.shaders[index].entry.name.value);
  }
  Json& notes = object["notes"] = Json::array();
  for (const Note& note : finding.notes) {
    notes.emplace_back(roomy_object())["message"] = note.message;
    if (note.span.file) add_place(notes.back(), note.span);
  }
  return object;
}

/// Starts an object that is about one program.
Json naming_json(const Shader& shader, size_t program) {
  Json object = roomy_object();
  object["name"] = shader.entry.name.value;
  if (const std::string label = shader.label(shader.programs[program]); !label.empty()) object["variant"] = label;
  return object;
}

Json sole_opinions_json(const Outcome& outcome) {
  Json list = Json::array();
  for (const SoleOpinion& opinion : sole_opinions(outcome)) {
    Json& object = list.emplace_back(naming_json(outcome.shaders[opinion.shader], opinion.program));
    object["compiler"] = opinion.by_driver ? "driver" : "glslang";
    object["reason"] = opinion.reason;
  }
  return list;
}

Json products_json(const Outcome& outcome, const std::vector<Product>& products) {
  Json list = Json::array();
  for (const Product& product : products) {
    Json object = naming_json(outcome.shaders[product.shader], product.program);
    object["file"] = product.file;
    if (!product.turntable.empty()) object["turntable"] = product.turntable;
    if (!product.difference.empty()) object["difference"] = product.difference;
    list.push_back(std::move(object));
  }
  return list;
}

Json outcome_json(const Outcome& outcome, const Style& style) {
  Json object{{"format", format_version},
              {"ok", outcome.passes(style.strict)},
              {"driver", outcome.driver ? Json(*outcome.driver) : Json()}};
  Json& diagnostics = object["diagnostics"] = Json::array();
  for (const Finding& finding : outcome.findings) diagnostics.push_back(finding_json(outcome, finding));
  object["one_opinion"] = sole_opinions_json(outcome);
  if (outcome.thumbnails) object["thumbnails"] = products_json(outcome, *outcome.thumbnails);
  if (outcome.translations) object["translations"] = products_json(outcome, *outcome.translations);
  return object;
}

}  // namespace

std::string dump(const Json& value) { return value.dump(2, ' ', true, Json::error_handler_t::replace); }

Json roomy_object() {
  constexpr size_t most_fields = 16;
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(most_fields);
  return object;
}

void add_place(Json& object, const Span& span) {
  const Position position = span.begin();
  object["file"] = span.file->path();
  object["line"] = position.line;
  object["column"] = position.column;
}

std::string json(const Outcome& outcome, const Style& style) { return dump(outcome_json(outcome, style)) + "\n"; }

std::string uniform_report(const Outcome& outcome, const Style& style) {
  // One program at a time, since a tree of all of them would take many times the memory of its text.
  std::string text = dump(outcome_json(outcome, style));
  text.resize(text.rfind('\n'));
  text += ",\n  \"programs\": [";
  std::string_view separator = "\n    ";
  for (const Shader& shader : outcome.shaders) {
    for (const Program& program : shader.programs) {
      text.append(std::exchange(separator, ",\n    "))
          .append(replace_all(dump(program_json(shader, program)), "\n", "\n    "));
    }
  }
  return text + "\n  ]\n}\n";
}

}  // namespace shadertool::report
