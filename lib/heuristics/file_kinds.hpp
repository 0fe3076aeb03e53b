#pragma once

#include <string_view>

/// What the name of a file says about it.
namespace shadertool::heuristics {

/// Other languages use some extensions of shaders too, so only these say by themselves that a file is meant as one.
bool is_plainly_glsl(std::string_view path);

/// Whether it is a shader in any language, a picture, a model, a library or the like, and so no part of the code and
/// data that name uniforms.
bool is_shader_or_asset(std::string_view path);

}  // namespace shadertool::heuristics
