#pragma once

#include "glsl/parsed_unit.hpp"

namespace shadertool::glsl {

/// The warning, if any, for a line that ends in a backslash. `is_allowed` says that the language continues lines.
std::optional<Message> describe_continuation(const ParsedUnit& unit, size_t line, bool in_comment, bool is_allowed);

}  // namespace shadertool::glsl
