#pragma once

#include "glsl/spirv.hpp"
#include "translate/request.hpp"

namespace shadertool::translate {

/// Writes each stage in `language`, with the stages matched by name rather than by location.
Translation write_glsl(const std::vector<glsl::StageCode>& stages, const Interface& interface, Language language);

}  // namespace shadertool::translate
