#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::report {

/// A program that only one compiler checked.
struct SoleOpinion {
  size_t shader = 0;
  size_t program = 0;
  bool by_driver = false;
  /// Why the other gave no verdict.
  std::string_view reason;

  /// "glslang" or "the driver".
  [[nodiscard]] std::string_view compiler() const { return by_driver ? "the driver" : "glslang"; }
};

/// Empty if both compilers gave a verdict, or neither.
std::optional<SoleOpinion> sole_opinion(const Outcome& outcome, size_t shader, size_t program);
/// In the order of the programs. They point into `outcome`.
std::vector<SoleOpinion> sole_opinions(const Outcome& outcome);

/// "only glslang checked 'wall' with FOG (the driver lacks GLSL 4.60)".
std::string describe(const Outcome& outcome, const SoleOpinion& opinion);

}  // namespace shadertool::report
