#pragma once

#include "glsl/usage.hpp"

namespace shadertool::glsl {

/// Marks the functions of one stage that `main` can reach. Reports a missing `main`, a missing or second body, and
/// recursion. Returns the place of `main`.
Place resolve_calls(std::vector<FunctionUsage>& functions, Stage stage, Messages& messages);

}  // namespace shadertool::glsl
