#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace shadertool {

enum class AutoParameter : std::uint8_t { none, index, size, texture };

/// A kind of value that the engine keeps up to date.
struct AutoType {
  std::string_view name;
  /// Empty for `texture`, which fits any sampler with the texture's dimensions.
  std::string_view glsl_type;
  AutoParameter parameter = AutoParameter::none;
  /// The array length of a type that has no `size`.
  size_t elements = 1;
};

std::span<const AutoType> auto_types();
const AutoType* find_auto_type(std::string_view name);

inline constexpr std::string_view texture_names =
    "diffuse extra_diffuse shadow reflection clouds normal specular jitter_noise";
/// The only named texture with three dimensions.
inline constexpr std::string_view volume_texture = "jitter_noise";

}  // namespace shadertool
