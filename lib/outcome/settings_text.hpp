#pragma once

#include "outcome/outcome.hpp"

/// Words for who sets a uniform, and to what.
namespace shadertool {

/// "set to 1, 0, 0, 1", "set to world_matrix", "set by the application".
std::string describe_setting(const UniformEntry& entry);

/// The same for a uniform's own entry, its engine or its declaration. Empty if only its parts have entries.
std::string describe_setting(const Shader& shader, const Program& program, const ProgramUniform& uniform);

/// "offset 16, 64 bytes, column stride 16".
std::string describe_layout(const Member& member);

}  // namespace shadertool
