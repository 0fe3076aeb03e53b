#include <fmt/core.h>

#include <map>

#include "cache/cache.hpp"
#include "diag/text.hpp"
#include "report/formats.hpp"
#include "report/json_values.hpp"
#include "report/opinions.hpp"
#include "report/uri.hpp"

namespace shadertool::report {
namespace {

/// SARIF reads braces as placeholders, and `[text](target)` as a link (3.11.5, 3.11.6).
Json message_json(std::string text) {
  for (const auto& [from, to] : {std::pair{"{", "{{"}, {"}", "}}"}, {"](", "\\]("}}) text = replace_all(text, from, to);
  return {{"text", text}};
}

Json rule_json(const RuleInfo& rule) {
  const auto plain = [](std::string_view markdown) { return replace_all(markdown, "`", "'"); };
  return {{"id", rule.name},
          {"shortDescription", {{"text", plain(rule.summary)}}},
          {"fullDescription", {{"text", plain(rule.explanation)}}},
          {"help", {{"text", plain(rule.fix)}, {"markdown", fmt::format("{}\n\n{}", rule.explanation, rule.fix)}}},
          {"defaultConfiguration", {{"level", name(rule.severity)}}}};
}

Json location_json(const Span& span) {
  const Position begin = span.begin();
  const Position end = span.end();
  return {{"physicalLocation",
           {{"artifactLocation", {{"uri", uri_of(span.file->path())}}},
            {"region",
             {{"startLine", begin.line},
              {"startColumn", begin.column},
              {"endLine", end.line},
              {"endColumn", end.column}}}}}};
}

/// Stays the same when lines above the finding come and go. `primaryLocationLineHash` is for GitHub to work out.
std::string fingerprint(const Finding& finding, std::map<std::string, int>& occurrences) {
  const LineIndex& lines = finding.span.file->lines();
  const std::string hash = cache::key_of(
      {info(finding.rule).name, finding.span.file->path(), trim(lines.line_text(lines.line_of(finding.span.offset)))});
  return fmt::format("{}:{}", hash.substr(0, 16), ++occurrences[hash]);
}

Json invocation_json(const Outcome& outcome) {
  Json notifications = Json::array();
  for (const SoleOpinion& opinion : sole_opinions(outcome)) {
    notifications.push_back(
        {{"level", "note"},
         {"message", message_json(printable(describe(outcome, opinion)))},
         {"locations", Json::array({location_json(outcome.shaders[opinion.shader].entry.name.span)})}});
  }
  return {{"executionSuccessful", true}, {"toolExecutionNotifications", notifications}};
}

}  // namespace

std::string sarif(const Outcome& outcome, const Style& /*style*/) {
  Json rules = Json::array();
  for (const RuleInfo& rule : rule_catalogue()) rules.push_back(rule_json(rule));

  Json results = Json::array();
  std::map<std::string, int> occurrences;
  for (const Finding& finding : outcome.findings) {
    const RuleInfo& rule = info(finding.rule);
    Json result{{"ruleId", rule.name},
                {"ruleIndex", static_cast<int>(rule.rule)},
                {"level", name(rule.severity)},
                {"message", message_json(message_with_notes(finding))},
                {"locations", Json::array({location_json(finding.span)})},
                {"partialFingerprints", {{"shadertoolLineHash/v1", fingerprint(finding, occurrences)}}}};
    for (const Note& note : finding.notes) {
      if (!note.span.file) continue;
      Json related = location_json(note.span);
      related["id"] = result["relatedLocations"].size() + 1;
      related["message"] = message_json(note.message);
      result["relatedLocations"].push_back(std::move(related));
    }
    results.push_back(std::move(result));
  }
  const Json run{
      {"tool", {{"driver", {{"name", "shadertool"}, {"semanticVersion", tool_version()}, {"rules", rules}}}}},
      {"invocations", Json::array({invocation_json(outcome)})},
      {"columnKind", "unicodeCodePoints"},
      {"results", results}};
  return dump({{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
               {"version", "2.1.0"},
               {"runs", Json::array({run})}}) +
         "\n";
}

}  // namespace shadertool::report
