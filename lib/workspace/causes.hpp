#pragma once

#include "outcome/outcome.hpp"
#include "workspace/combinations.hpp"

namespace shadertool::workspace {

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

/// The fewest choices that exactly the variants of `programs` have, among those that were built. Empty if there are
/// none.
std::optional<Choices> common_cause(const Shader& shader, const std::vector<size_t>& programs);

/// `tested` is a cause that further builds have shown, if there is one.
Condition condition_of(const Shader& shader, const std::vector<size_t>& programs, const std::optional<Choices>& tested);

}  // namespace shadertool::workspace
