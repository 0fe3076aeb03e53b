#pragma once

#include <map>

#include "render/inputs/mesh.hpp"
#include "render/inputs/scene.hpp"
#include "render/request.hpp"

/// What suits a program, judged by its interface.
namespace shadertool::render {

/// Whether an array that the vertex stage reads holds the transforms of bones or instances.
bool is_pose(std::string_view name, size_t elements);

size_t count_vertex_matrices(const Interface& interface);
/// Whether only a light's matrices can take the mesh to the screen, as in a shadow pass.
bool is_seen_from_light(const Interface& interface);
bool reads_textures(const Interface& interface);
bool reads_normals(const Pass& pass);
bool reads_pixel_position(const Interface& interface);
/// Whether it can tell how many pixels its target has.
bool counts_pixels(const Interface& interface);

/// What the mesh feeds each attribute of the vertex stage. The others get a constant.
std::map<std::string, VertexData> bind_attributes(const Pass& pass);

/// The pass's own, or else the name of a built-in one.
std::string_view choose_mesh(const Pass& pass);

/// Whether the fragment stage has little but textures and their coordinates to work from, whatever the vertex stage
/// does.
bool may_be_filter(const Pass& pass);

Topology choose_topology(const Interface& interface);

enum class MeshUse : std::uint8_t {
  picture,
  trial,
  /// At half its size, which shows where the vertex stage puts it.
  inset,
};

/// A built-in mesh, with as many faces as suit the program and the use.
Mesh staged_mesh(const Pass& pass, std::string_view name, MeshUse use);

/// The vertices of `own`, or else of the built-in mesh, in the form that the program takes them.
std::vector<Vertex> staged_vertices(const Pass& pass, const Mesh* own, std::string_view name, const Viewing& viewing,
                                    MeshUse use);

/// Whether the stage that the program leaves out, if any, can be OpenGL's real fixed function.
bool fixed_function_suffices(const Pass& pass);

}  // namespace shadertool::render
