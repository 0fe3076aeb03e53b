#pragma once

#include <span>

#include "glsl/usage.hpp"

namespace shadertool::glsl {

/// Compile errors that glslang misses, for a unit that it accepts.
Messages check_unit(const ParsedUnit& unit, const std::vector<Variable>& variables,
                    std::span<const FunctionUsage> functions);

}  // namespace shadertool::glsl
