#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace shadertool {

enum class Scalar : std::uint8_t { float32, float64, int32, uint32, boolean, sampler, image, atomic_counter };

/// The shape of a GLSL type that is neither a struct nor an array.
struct BasicType {
  Scalar scalar = Scalar::float32;
  size_t rows = 1;
  size_t columns = 1;

  [[nodiscard]] size_t components() const { return rows * columns; }
  /// Whether its value is the number of a texture or image unit.
  [[nodiscard]] bool is_unit() const { return scalar == Scalar::sampler || scalar == Scalar::image; }
  [[nodiscard]] bool is_floating() const { return scalar == Scalar::float32 || scalar == Scalar::float64; }
};

std::optional<BasicType> parse_basic_type(std::string_view name);

/// The name of a scalar, vector or matrix type.
std::string type_name(BasicType type);

/// One name for each type: `mat2x2` becomes `mat2`, and `codeler2DRect` becomes `sampler2DRect`.
std::string canonical_type_name(std::string_view name);

bool is_sampler_type(std::string_view name);

/// In a manifest or an engine file, these stand for all sampler types and for all types.
inline constexpr std::string_view any_sampler = "sampler";
inline constexpr std::string_view any_type = "any";

/// Whether a uniform that is listed as `listed` may be declared as `declared`.
bool stands_for(std::string_view listed, std::string_view declared);

}  // namespace shadertool
