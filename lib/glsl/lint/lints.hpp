#pragma once

#include "glsl/parsed_unit.hpp"

/// Warnings about code that compiles. Each stays silent when in doubt.
namespace shadertool::glsl {

void lint_uninitialized(const ParsedUnit& unit, Messages& messages);

void lint_math(const ParsedUnit& unit, glslang::TIntermAggregate& function, Messages& messages);

/// Calls whose arguments are all constant, which glslang has folded out of the tree.
void lint_folded_math(const ParsedUnit& unit, Messages& messages);

}  // namespace shadertool::glsl
