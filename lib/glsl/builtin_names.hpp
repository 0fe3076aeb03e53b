#pragma once

#include "model/builtin_name.hpp"
#include "model/program_text.hpp"

namespace shadertool::glsl {

/// All that code may use behind `head`, whose one unit holds only its `#version` and `#extension` lines.
BuiltinNames builtin_names(const ProgramText& head);

}  // namespace shadertool::glsl
