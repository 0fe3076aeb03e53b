#pragma once

#include <spirv_cross.hpp>

namespace shadertool::translate {

/// HLSL can place the members of a block anywhere, but packs those of a struct by its own rules. This gives the structs
/// in the block of loose uniforms that layout. The user's own blocks keep theirs, which the game relies on.
void pack_loose_structs_for_hlsl(spirv_cross::Compiler& compiler);

}  // namespace shadertool::translate
