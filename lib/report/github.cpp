
#include "base/format.hpp"
#include "base/text.hpp"
#include "report/formats.hpp"

namespace shadertool::report {
namespace {

std::string escape_data(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string escape_property(std::string_view text) {
  return replace_all(replace_all(escape_data(text), ":", "%3A"), ",", "%2C");
}

}  // namespace

std::string github(const Outcome& outcome, const Style& style) {
  std::string text;
  for (const Finding& finding : outcome.findings) {
    const RuleInfo& rule = info(finding.rule);
    const Position begin = finding.span.begin();
    text += fmt::format("::{} file={},line={},col={},endLine={},endColumn={},title={}::{}\n", name(finding.severity()),
                        printable(escape_property(finding.span.file->path())), begin.line, begin.column, begin.line,
                        finding.span.end().column, rule.name, escape_data(message_with_notes(finding)));
  }
  // The runner also obeys "##[command]" anywhere in a line, and the summary can hold the names of shaders.
  return text + replace_all(closing_lines(outcome, {false, style.strict}), "##[", "## [");
}

}  // namespace shadertool::report
