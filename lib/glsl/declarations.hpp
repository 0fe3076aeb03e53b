#pragma once

#include "glsl/parsed_unit.hpp"

namespace shadertool::glsl {

/// The global variables and blocks that a unit declares, used or not and with their declared sizes. glslang's
/// reflection would drop the unused and trim arrays. Built-ins that the unit redeclares are among them.
std::vector<Variable> declared_variables(const ParsedUnit& unit);

/// Call it before that. Twenty lines of structs that each hold two of the last have a million members.
std::optional<Message> check_member_limits(const ParsedUnit& unit);

}  // namespace shadertool::glsl
