#pragma once

#include "glsl/spirv.hpp"
#include "translate/request.hpp"

namespace shadertool::translate {

/// Writes one stage of SPIR-V for Vulkan as MSL, HLSL or as it is, and lists where it expects its inputs.
TranslatedStage write_native(const glsl::StageCode& code, OutputLanguage language);

}  // namespace shadertool::translate
