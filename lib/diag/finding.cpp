#include "diag/finding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace shadertool {

std::string fault_key(const Finding& finding) {
  const SourceFile& file = *finding.span.file;
  if (finding.rule == Rule::glsl_compile)
    return fmt::format("{}\n{}", file.lines().line_of(finding.span.offset), file.path());
  return fmt::format("{}\n{}\n{}\n{}", info(finding.rule).name, finding.span.offset, file.path(), finding.message);
}

Findings merge_findings(Findings findings) {
  Findings merged;
  std::unordered_map<std::string, size_t> index_of;
  for (Finding& finding : findings) {
    const auto [known, is_new] = index_of.try_emplace(fault_key(finding), merged.size());
    if (is_new) {
      merged.push_back(std::move(finding));
    } else {
      append(merged[known->second].shaders, std::move(finding.shaders));
    }
  }
  for (Finding& finding : merged) {
    std::ranges::sort(finding.shaders);
    finding.shaders.erase(std::unique(finding.shaders.begin(), finding.shaders.end()), finding.shaders.end());
  }
  std::stable_sort(merged.begin(), merged.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.span.file->path(), a.span.offset) < std::tie(b.span.file->path(), b.span.offset);
  });
  return merged;
}

bool any_error(const Findings& findings) { return count_severity(findings, Severity::error) > 0; }

size_t count_severity(const Findings& findings, Severity severity) {
  return static_cast<size_t>(
      std::ranges::count(findings, severity, [](const Finding& finding) { return info(finding.rule).severity; }));
}

}  // namespace shadertool
