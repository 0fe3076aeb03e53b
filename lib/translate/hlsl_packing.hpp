#pragma once

#include <spirv_cross.hpp>

/// HLSL can place the members of a constant buffer anywhere, but packs those of a struct by its own rules.
namespace shadertool::translate {

/// Gives the structs in the block of loose uniforms the layout that HLSL has for them. The user's own blocks have to
/// keep theirs, which the game relies on, so it throws `Failure` for a struct there that HLSL would pack otherwise.
void pack_structs_for_hlsl(spirv_cross::Compiler& compiler);

/// The bytes that a value takes in HLSL, where the next may share the last register of an array or a matrix.
size_t hlsl_size_of(const spirv_cross::Compiler& reflection, const spirv_cross::SPIRType& type);

}  // namespace shadertool::translate
