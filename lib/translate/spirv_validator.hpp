#pragma once

#include "glsl/spirv.hpp"

namespace shadertool::translate {

/// Throws `Failure` unless the code is valid for Vulkan 1.0. glslang generates some that is not, without an error.
void validate_spirv(const glsl::StageCode& code);

}  // namespace shadertool::translate
