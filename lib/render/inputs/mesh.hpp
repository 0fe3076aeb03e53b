#pragma once

#include <array>
#include <glm/vec4.hpp>
#include <string>
#include <vector>

#include "heuristics/meanings.hpp"

namespace shadertool::render {

/// Four components for each kind of `VertexData`.
struct Vertex {
  std::array<glm::vec4, 6> data{};

  glm::vec4& operator[](VertexData kind) { return data.at(static_cast<size_t>(kind)); }
  const glm::vec4& operator[](VertexData kind) const { return data.at(static_cast<size_t>(kind)); }
};

/// Counterclockwise from outside. A triangle repeats its last corner.
using Face = std::array<Vertex, 4>;

/// Centered on the origin, spanning -1 to 1 along its longest side, and white.
struct Mesh {
  std::vector<Face> faces;

  [[nodiscard]] float radius() const;
};

/// Whether it is a built-in mesh that fills the picture, and is seen without perspective.
bool is_flat_mesh(std::string_view name);
bool is_builtin_mesh(std::string_view name);

enum class Detail : std::uint8_t {
  /// For trials: a software renderer shades a whole block of pixels for even the smallest triangle.
  rough,
  /// For stages that make more faces.
  coarse,
  fine,
};

/// All the quads are the same here.
Mesh builtin_mesh(std::string_view name, Detail detail);

/// Reads a Wavefront OBJ file, and works out what it lacks. Throws `Failure`.
Mesh obj_mesh(const std::string& text);

/// How the first stage after the vertex stage takes its vertices.
struct Topology {
  enum class Kind : std::uint8_t { points, lines, lines_adjacency, triangles, triangles_adjacency, patches };
  Kind kind = Kind::triangles;
  size_t patch_size = 0;
};

/// The vertices to draw, one primitive after another.
std::vector<Vertex> primitives(const Mesh& mesh, Topology topology);

}  // namespace shadertool::render
