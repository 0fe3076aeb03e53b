#include "diag/finding.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace shadertool {

std::string fault_key(const Finding& finding) {
  return fmt::format("{}\n{}\n{}\n{}", info(finding.rule).name, finding.span.offset, finding.span.file->path(),
                     finding.gist.empty() ? finding.message : finding.gist);
}

bool any_error(const Findings& findings) { return count_severity(findings, Severity::error) > 0; }

size_t count_severity(const Findings& findings, Severity severity) {
  return static_cast<size_t>(
      std::ranges::count(findings, severity, [](const Finding& finding) { return info(finding.rule).severity; }));
}

}  // namespace shadertool
