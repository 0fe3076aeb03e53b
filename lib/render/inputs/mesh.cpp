#include "render/inputs/mesh.hpp"

#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include "base/text.hpp"

namespace shadertool::render {
namespace {

using glm::vec2;
using glm::vec3;
using enum VertexData;

Vertex make_vertex(vec3 at, vec3 facing, vec3 along, vec2 uv) {
  Vertex vertex;
  vertex[position] = {at, 1};
  vertex[normal] = {facing, 0};
  vertex[tangent] = {along, 1};
  vertex[bitangent] = {glm::cross(facing, along), 0};
  vertex[texcoord] = {uv, 0, 1};
  vertex[color] = glm::vec4(1);
  return vertex;
}

/// Covers a surface, given as a function of its texture coordinates, with faces.
template <class Surface>
void add_grid(Mesh& mesh, int columns, int rows, const Surface& surface) {
  const auto corner = [&](int x, int y) { return surface(vec2(x, y) / vec2(columns, rows)); };
  for (int y = 0; y < rows; ++y) {
    for (int x = 0; x < columns; ++x)
      mesh.faces.push_back({corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)});
  }
}

void add_side(Mesh& mesh, vec3 facing, vec3 along, float distance, int cells) {
  add_grid(mesh, cells, cells, [&](vec2 uv) {
    return make_vertex(facing * distance + along * (2 * uv.x - 1) + glm::cross(facing, along) * (2 * uv.y - 1), facing,
                       along, uv);
  });
}

/// Its colors show where a vertex stage moves it.
void add_checkered_grid(Mesh& mesh, int cells) {
  constexpr float squares = 12;
  add_side(mesh, {0, 0, 1}, {1, 0, 0}, 0, cells);
  for (Face& face : mesh.faces) {
    const glm::ivec2 square(vec2(face[0][texcoord] + face[2][texcoord]) * 0.5F * squares);
    for (Vertex& vertex : face) vertex[color] = {vec3((square.x + square.y) % 2 == 0 ? 1 : 0.6F), 1};
  }
}

/// A circle of radius `tube` at distance `ring` from the y axis, turned about it. `arc` is how much of the circle.
/// The seam faces away from the camera.
void add_revolution(Mesh& mesh, float ring, float tube, float arc, int segments) {
  add_grid(mesh, segments, segments / 2, [&](vec2 uv) {
    const float around = (uv.x - 0.5F) * glm::two_pi<float>();
    const float up = (uv.y - 0.5F) * arc;
    const vec3 outward(std::sin(around), 0, std::cos(around));
    const vec3 facing = outward * std::cos(up) + vec3(0, std::sin(up), 0);
    return make_vertex(outward * ring + facing * tube, facing, {outward.z, 0, -outward.x}, uv);
  });
}

Vertex mix(const Vertex& a, const Vertex& b, float share) {
  Vertex mixed;
  for (size_t i = 0; i < mixed.data.size(); ++i) mixed.data.at(i) = glm::mix(a.data.at(i), b.data.at(i), share);
  return mixed;
}

/// A square patch is a grid over the face, row by row. Any other takes the corners in turn.
void add_patch(std::vector<Vertex>& out, const Face& face, size_t size) {
  const auto side = static_cast<size_t>(std::sqrt(size));
  for (size_t i = 0; i < size; ++i) {
    if (side < 3 || side * side != size) {
      out.push_back(face.at(i % face.size()));
      continue;
    }
    const size_t row = i / side;
    const vec2 uv = vec2(i % side, row) / static_cast<float>(side - 1);
    out.push_back(mix(mix(face[0], face[1], uv.x), mix(face[3], face[2], uv.x), uv.y));
  }
}

/// The corners of a face that make up its primitives.
std::vector<size_t> corners_for(Topology topology, bool is_triangle) {
  using Kind = Topology::Kind;
  if (topology.kind == Kind::points) return {0};
  if (topology.kind == Kind::lines) return {0, 1, 3, 0};
  if (topology.kind == Kind::lines_adjacency) return {3, 0, 1, 2, 2, 3, 0, 1};
  std::vector<size_t> corners = topology.kind == Kind::triangles_adjacency
                                    ? std::vector<size_t>{0, 3, 1, 3, 2, 3, 0, 1, 2, 1, 3, 1}
                                    : std::vector<size_t>{0, 1, 2, 0, 2, 3};
  if (is_triangle) corners.resize(corners.size() / 2);
  return corners;
}

}  // namespace

float Mesh::radius() const {
  float farthest = 0;
  for (const Face& face : faces) {
    for (const Vertex& vertex : face) farthest = std::max(farthest, glm::length(vec3(vertex[position])));
  }
  return farthest;
}

bool is_flat_mesh(std::string_view name) { return lists_word("quad unit_quad pixel_quad grid", name); }

bool is_builtin_mesh(std::string_view name) { return is_flat_mesh(name) || lists_word("cube sphere torus", name); }

Mesh builtin_mesh(std::string_view name, Detail detail) {
  const auto pick = [&](int rough, int coarse, int fine) {
    return std::array{rough, coarse, fine}.at(static_cast<size_t>(detail));
  };
  const int segments = pick(10, 20, 64);
  // So few faces would leave the outline too small.
  const float size = detail == Detail::rough ? 1.04F : 1;
  Mesh mesh;
  if (name == "sphere") add_revolution(mesh, 0, size, glm::pi<float>(), segments);
  if (name == "torus") add_revolution(mesh, 0.68F * size, 0.32F * size, glm::two_pi<float>(), segments);
  if (name == "grid") add_checkered_grid(mesh, pick(12, 4, 48));
  if (name.ends_with("quad")) add_side(mesh, {0, 0, 1}, {1, 0, 0}, 0, 1);
  if (name != "cube") return mesh;
  // Several cells a side, so that lighting in the vertex stage shows.
  const int cells = pick(2, 2, 6);
  for (const float sign : {1.0F, -1.0F}) {
    add_side(mesh, {0, 0, sign}, {sign, 0, 0}, 1, cells);
    add_side(mesh, {sign, 0, 0}, {0, 0, -sign}, 1, cells);
    add_side(mesh, {0, sign, 0}, {1, 0, 0}, 1, cells);
  }
  return mesh;
}

std::vector<Vertex> primitives(const Mesh& mesh, Topology topology) {
  std::vector<Vertex> vertices;
  const std::array corners{corners_for(topology, false), corners_for(topology, true)};
  for (const Face& face : mesh.faces) {
    if (topology.kind == Topology::Kind::patches && topology.patch_size != 3) {
      add_patch(vertices, face, topology.patch_size);
      continue;
    }
    for (const size_t corner : corners.at(face[2].data == face[3].data ? 1 : 0)) vertices.push_back(face.at(corner));
  }
  return vertices;
}

}  // namespace shadertool::render
