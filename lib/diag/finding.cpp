#include "diag/finding.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {

void Finding::offer(std::string_view wrong, std::string right) {
  if (const auto word = span.find_word(wrong)) fix = {*word, std::move(right)};
}

void Finding::suggest(std::string_view wrong, const std::optional<std::string>& right) {
  if (!right) return;
  message += fmt::format("; did you mean '{}'?", *right);
  offer(wrong, *right);
}

std::string fault_key(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}", info(finding.rule).name, finding.span.offset, finding.span.file->path(),
                     finding.gist.empty() ? finding.message : finding.gist);
}

bool any_error(const Findings& findings) { return count_severity(findings, Severity::error) > 0; }

size_t count_severity(const Findings& findings, Severity severity) {
  return static_cast<size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

}  // namespace shadertool
