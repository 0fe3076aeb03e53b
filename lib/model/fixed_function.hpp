#pragma once

#include <string_view>

namespace shadertool {

/// In a translation, it takes the place of the `gl_` of a built-in that has become an ordinary variable.
inline constexpr std::string_view lowered_prefix = "ff_";

/// Whether `name` is a built-in that only GLSL up to 1.30 and the compatibility profile have.
bool is_fixed_function_builtin(std::string_view name);

}  // namespace shadertool
