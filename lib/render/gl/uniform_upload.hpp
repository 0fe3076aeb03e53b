#pragma once

#include "render/gl/gl_objects.hpp"
#include "render/inputs/auto_values.hpp"
#include "render/slots.hpp"

namespace shadertool::render {

/// Sets the uniforms of the program in use, and gives each of its blocks a filled buffer. `values` has those of each
/// slot, or none for one that is to stay as it is.
void upload_uniforms(GLuint program, const std::vector<Slot>& slots, const std::vector<Values>& values,
                     const Scene& scene, GlObjects& objects);

}  // namespace shadertool::render
