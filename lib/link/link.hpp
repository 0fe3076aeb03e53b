#pragma once

#include "model/interface.hpp"

/// Whether the stages of a program fit together. glslang passes most such faults.
namespace shadertool::link {

/// Stages or languages that cannot be in one program. It needs no compiler.
Messages check_composition(const ProgramText& program);

/// Each stage's inputs against the outputs of the stage before.
Messages check_varyings(const ProgramText& program, const Interface& interface);

/// Uniforms and blocks that several stages declare.
Messages check_shared_uniforms(const ProgramText& program, const Interface& interface);

}  // namespace shadertool::link
