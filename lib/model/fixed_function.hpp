#pragma once

#include <string_view>

namespace shadertool {

/// Whether `name` is a built-in that only GLSL up to 1.30 and the compatibility profile have.
bool is_fixed_function_builtin(std::string_view name);

}  // namespace shadertool
