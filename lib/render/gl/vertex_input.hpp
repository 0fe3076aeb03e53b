#pragma once

#include "render/gl/gl_objects.hpp"
#include "render/inputs/mesh.hpp"
#include "render/request.hpp"

namespace shadertool::render {

/// Puts the vertices in a buffer and connects it to the program's attributes, and in a compatibility context to the
/// built-in ones as well.
void connect_vertices(GLuint program, const Pass& pass, const std::vector<Vertex>& vertices, GlObjects& objects);

}  // namespace shadertool::render
