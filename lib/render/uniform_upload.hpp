#pragma once

#include "render/uniform_values.hpp"

namespace shadertool::render {

/// Binds textures to the samplers of the program in use. It comes first, since other uniforms hold their sizes.
void upload_samplers(GLuint program, const Interface& interface, UniformValues& values);

/// Sets all other uniforms of the program in use, and gives each of its blocks a filled buffer.
void upload_uniforms(GLuint program, const Interface& interface, const UniformValues& values, const Scene& scene,
                     GlObjects& objects);

}  // namespace shadertool::render
