#pragma once

#include "model/outcome.hpp"

namespace shadertool::pipeline {

/// A program for each target and each combination of the variant options, with the first option changing slowest.
/// None, after a finding, if there are too many.
std::vector<Program> expand_programs(const ShaderEntry& entry, Findings& findings);

/// Says what the programs with these indices have in common, as in "only with FOG and QUALITY=3, for target gles2".
/// Empty if that is nothing worth saying.
std::string describe_condition(const Shader& shader, const std::vector<size_t>& programs);

}  // namespace shadertool::pipeline
