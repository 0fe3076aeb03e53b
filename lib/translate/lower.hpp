#pragma once

#include "model/interface.hpp"

namespace shadertool::translate {

/// Turns the built-ins that SPIR-V lacks into ordinary variables, named with `lowered_prefix`. Returns a preamble of
/// macros and declarations for each unit, and edits the units only in ways that move no place. Throws `Failure`.
std::vector<std::string> lower_builtins(ProgramText& program, const Interface& interface);

}  // namespace shadertool::translate
