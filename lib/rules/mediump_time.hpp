#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::rules {

/// Uniforms that are fed with the running time and declared below `highp`.
Findings check_mediump_time(const Shader& shader, const Program& program);

}  // namespace shadertool::rules
