#pragma once

#include "outcome/outcome.hpp"
#include "workspace/combinations.hpp"

namespace shadertool::workspace {

/// Adds a finding for each word of a `<never>` that names no choice.
ChoiceSpace space_of(const Variants& variants, Findings& findings);

/// One program, still to be built.
Program make_program(const Shader& shader, const Target* target, Combination variant);

/// A program for each target and each combination that the variants cover. None, after a finding, if there are too
/// many.
std::vector<Program> expand_programs(const Shader& shader, Findings& findings);

}  // namespace shadertool::workspace
