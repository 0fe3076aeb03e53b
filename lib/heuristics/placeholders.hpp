#pragma once

#include <span>

#include "lex/tokens.hpp"

namespace shadertool::heuristics {

/// The `@name`, `@name@`, `$NAME$`, `${name}`, `$(name)`, `%NAME%` or `{{name}}` that `tokens` start with. Empty if
/// they start with none. The tokens point into one text.
std::string_view leading_placeholder(std::span<const lex::Token> tokens);

}  // namespace shadertool::heuristics
