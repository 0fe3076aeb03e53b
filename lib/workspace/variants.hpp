#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::workspace {

/// A program for each target and each combination of the variant options, with the first option changing slowest.
/// None, after a finding, if there are too many.
std::vector<Program> expand_programs(const ShaderEntry& entry, Findings& findings);

/// What some of a shader's programs have in common. A part is empty if there is nothing worth saying.
struct Condition {
  /// As in "only with FOG and QUALITY=3".
  std::string variants;
  /// As in "for target gles2".
  std::string targets;

  [[nodiscard]] std::string text() const {
    return variants + (variants.empty() || targets.empty() ? "" : ", ") + targets;
  }
};

Condition condition_of(const Shader& shader, const std::vector<size_t>& programs);

}  // namespace shadertool::workspace
