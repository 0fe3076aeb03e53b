#pragma once

#include "glsl/compile.hpp"
#include "glsl/parsed_unit.hpp"

namespace shadertool::glsl {

/// Preprocesses and parses `unit.source`, and fills in the rest of `unit`.
void parse(ParsedUnit& unit, const Options& options);

}  // namespace shadertool::glsl
