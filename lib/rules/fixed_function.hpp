#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::rules {

/// Varyings that a fragment shader expects from the fixed function, which writes only the built-in ones. Drivers link
/// such a program, and give it undefined values.
Findings check_fixed_function_inputs(const Shader& shader, const Program& program);

}  // namespace shadertool::rules
