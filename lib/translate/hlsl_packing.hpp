#pragma once

#include <spirv_cross.hpp>

/// HLSL can place the members of a constant buffer anywhere, but packs those of a struct by its own rules.
namespace shadertool::translate {

/// Gives the structs in the block of loose uniforms the layout that HLSL has for them. The user's own blocks have to
/// keep theirs, which the game relies on, so it throws `Failure` for a struct there that HLSL would pack otherwise.
void pack_structs_for_hlsl(spirv_cross::Compiler& reflection);

/// The same, for the compiler that writes the text. SPIRV-Cross takes a struct to fill its last register, and refuses
/// any other layout. The text gives no offsets inside structs, so it does no harm to tell it what it expects.
void pack_structs_for_hlsl_writer(spirv_cross::Compiler& writer);

/// The bytes that a value takes in HLSL, where the next may share the last register of an array or a matrix.
size_t hlsl_size_of(const spirv_cross::Compiler& reflection, const spirv_cross::SPIRType& type);

}  // namespace shadertool::translate
