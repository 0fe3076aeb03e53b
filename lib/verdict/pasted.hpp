#pragma once

#include "model/program_text.hpp"

namespace shadertool::verdict {

/// Rewords those compile errors of a unit that come of a character which GLSL does not have, to name it.
void name_pasted_characters(std::string_view text, size_t unit, Messages& messages);

}  // namespace shadertool::verdict
