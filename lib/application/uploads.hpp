#pragma once

#include <optional>
#include <string>

#include "model/basic_type.hpp"

namespace shadertool::application {

/// What a function such as `glUniform3fv` sets.
struct UploadType {
  BasicType type;
  /// False where overloads choose the scalar, as in C#'s `GL.Uniform3`.
  bool tells_scalar = true;

  /// Whether GL takes it for a uniform of that type.
  [[nodiscard]] bool fits(BasicType declared) const;
  /// "a vec3", "3 components".
  [[nodiscard]] std::string description() const;
};

/// In the spelling of C, WebGL, C#, Go or Rust. Empty for any other function.
std::optional<UploadType> upload_type(std::string_view function);

}  // namespace shadertool::application
