#pragma once

#include <string>
#include <string_view>

namespace shadertool::glsl {

/// Replaces each of glslang's spellings of a type, such as "temp highp 3-component vector of float", by GLSL's.
std::string plain_types(std::string_view text);

}  // namespace shadertool::glsl
