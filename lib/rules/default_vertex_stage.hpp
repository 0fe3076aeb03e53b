#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::rules {

/// For a program without a vertex shader: the varyings that neither the engine's nor the fixed function writes.
Findings check_default_vertex_stage(const Shader& shader, const Program& program);

}  // namespace shadertool::rules
