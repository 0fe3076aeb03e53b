#pragma once

#include <map>

#include "render/mesh.hpp"
#include "render/request.hpp"

/// What suits a program, judged by its interface.
namespace shadertool::render {

size_t count_vertex_matrices(const Interface& interface);
bool reads_textures(const Interface& interface);

/// What the mesh feeds each attribute of the vertex stage. The others get a constant.
std::map<std::string, VertexData> bind_attributes(const DrawRequest& request);

/// The request's own, or else the name of a built-in one.
std::string_view choose_mesh(const DrawRequest& request);

enum class PositionForm : std::uint8_t { object, pixels, with_texcoord };

/// 2D code may take its positions in pixels, or with the texture coordinates in `zw`.
PositionForm choose_position_form(const DrawRequest& request);

Topology choose_topology(const Interface& interface);

enum class VertexColors : std::uint8_t { as_given, shaded, by_position };

/// A program that reads no normals can show the mesh's shape only through the vertex color.
VertexColors choose_vertex_colors(const DrawRequest& request);

/// Whether the stage that the program leaves out, if any, can be OpenGL's real fixed function.
bool fixed_function_suffices(const DrawRequest& request);

}  // namespace shadertool::render
