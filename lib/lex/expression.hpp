#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace shadertool::lex {

/// A word that stands for a value which only a compiler knows.
inline constexpr std::string_view unknown_value = "?";

/// Works out the preprocessor expressions that follow one another in `words`, whose macros are already expanded.
/// Empty if one is malformed, or its value depends on an unknown.
std::vector<std::int64_t> evaluate_expressions(std::span<const std::string> words);

}  // namespace shadertool::lex
