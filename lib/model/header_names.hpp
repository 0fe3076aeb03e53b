#pragma once

#include <array>
#include <string_view>

/// The spelling of what `shadertool header` writes, by which it is known again in an application.
namespace shadertool::header_names {

inline constexpr std::string_view first_line = "/* Written by 'shadertool header'. Do not edit. */";

/// A constant is this, the shader's name, one of the three below, and the name that it stands for.
inline constexpr std::string_view prefix = "SHADER_";
inline constexpr std::string_view uniform = "_UNIFORM_";
inline constexpr std::string_view attribute = "_ATTRIBUTE_";
inline constexpr std::string_view block = "_BLOCK_";
inline constexpr std::array kinds{uniform, attribute, block};

}  // namespace shadertool::header_names
