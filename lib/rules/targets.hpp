#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::rules {

/// How much of one guaranteed resource a program takes.
struct ResourceUse {
  /// As in the report: "vertex_uniform_vectors".
  std::string_view name;
  size_t used = 0;
  size_t limit = 0;
  /// The largest of the variables that take it.
  const Variable* largest = nullptr;
};

/// Counts what `main` can reach.
std::vector<ResourceUse> resource_use(const Interface& interface, const Target& target);

/// The versions and stages of a program that has a target, and, if it builds, its use of resources.
Findings check_target(const Program& program);

}  // namespace shadertool::rules
