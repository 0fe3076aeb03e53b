#pragma once

#include "glsl/spirv.hpp"

namespace shadertool::translate {

/// Shader model 5. The structs in the block of loose uniforms come out as `pack_structs_for_hlsl` lays them out.
std::string write_hlsl(const glsl::StageCode& code);

}  // namespace shadertool::translate
