#pragma once

#include "model/interface.hpp"

namespace shadertool::translate {

/// Whether SPIR-V lacks the built-in.
bool needs_lowering(std::string_view name);

/// Turns those built-ins into ordinary variables, named with `lowered_prefix`. Returns a preamble of
/// macros and declarations for each unit, and edits the units only in ways that move no place. Throws `Failure`.
std::vector<std::string> lower_builtins(ProgramText& program, const Interface& interface);

}  // namespace shadertool::translate
