#pragma once

#include <string_view>

/// What the name of a file says about it.
namespace shadertool::heuristics {

/// Other languages use some extensions of shaders too, so only these say by themselves that a file is meant as one.
bool is_plainly_glsl(std::string_view path);

/// Whether it is a shader in any language, a picture, a model, a library or the like, and so no part of the code and
/// data that name uniforms.
bool is_shader_or_asset(std::string_view path);

/// Whether it may be GLSL, going by its extension.
bool is_named_like_glsl(std::string_view path);

/// Whether a folder of this name usually holds other people's code, or a build of the project's own.
bool is_third_party_folder(std::string_view name);

/// Whether it seems to be one of this tool's engine files, which have the names of uniforms without setting any.
bool is_engine_file(std::string_view path, std::string_view text);

}  // namespace shadertool::heuristics
