#include <tiny_obj_loader.h>

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>

#include "base/format.hpp"
#include "base/text.hpp"
#include "render/failure.hpp"
#include "render/inputs/mesh.hpp"
#include "render/inputs/obj_text.hpp"

namespace shadertool::render {
namespace {

using glm::vec2;
using glm::vec3;
using enum VertexData;

/// Null if the file gives no such index. Throws if it gives one that is out of range.
const float* item(const std::vector<float>& list, int index, size_t width) {
  if (index == -1) return nullptr;
  if (index < 0 || (static_cast<size_t>(index) + 1) * width > list.size())
    throw Failure("the mesh has a face with an index out of range");
  return &list[static_cast<size_t>(index) * width];
}

vec3 unit_or(vec3 vector, vec3 otherwise) { return glm::length(vector) > 1e-12F ? glm::normalize(vector) : otherwise; }

class ObjReader {
 public:
  ObjReader(const tinyobj::attrib_t& attributes, std::vector<tinyobj::index_t> corners)
      : attributes_(attributes), corners_(std::move(corners)) {
    vec3 low(std::numeric_limits<float>::max());
    vec3 high = -low;
    smooth_normals_.resize(attributes.vertices.size() / 3);
    for (size_t i = 0; i < corners_.size(); ++i) {
      low = glm::min(low, raw_position(i));
      high = glm::max(high, raw_position(i));
      const size_t first = i - i % 3;
      smooth_normals_[static_cast<size_t>(corners_[i].vertex_index)] +=
          glm::cross(raw_position(first + 1) - raw_position(first), raw_position(first + 2) - raw_position(first));
    }
    center_ = (low + high) / 2.0F;
    half_width_ = std::max({high.x - low.x, high.y - low.y, high.z - low.z}) / 2;
    if (!std::isnormal(half_width_)) throw Failure("the mesh has no extent");
  }

  [[nodiscard]] Mesh mesh() const {
    Mesh result;
    for (size_t i = 0; i < corners_.size(); i += 3) {
      Face face{vertex(i), vertex(i + 1), vertex(i + 2)};
      add_tangents(face);
      face[3] = face[2];
      result.faces.push_back(face);
    }
    return result;
  }

 private:
  [[nodiscard]] vec3 raw_position(size_t corner) const {
    const float* found = item(attributes_.vertices, corners_[corner].vertex_index, 3);
    if (found == nullptr) throw Failure("the mesh has a face with an index out of range");
    return glm::make_vec3(found);
  }

  [[nodiscard]] Vertex vertex(size_t corner) const {
    const tinyobj::index_t& index = corners_[corner];
    const float* given_normal = item(attributes_.normals, index.normal_index, 3);
    const float* given_uv = item(attributes_.texcoords, index.texcoord_index, 2);
    const vec3 at = (raw_position(corner) - center_) / half_width_;
    Vertex result;
    result[position] = {at, 1};
    result[normal] = {unit_or(given_normal != nullptr ? glm::make_vec3(given_normal)
                                                      : smooth_normals_[static_cast<size_t>(index.vertex_index)],
                              {0, 0, 1}),
                      0};
    result[texcoord] = {given_uv != nullptr ? glm::make_vec2(given_uv) : vec2(at) / 2.0F + 0.5F, 0, 1};
    result[color] = {glm::make_vec3(item(attributes_.colors, index.vertex_index, 3)), 1};
    return result;
  }

  static void add_tangents(Face& face) {
    const vec2 uv1 = face[1][texcoord] - face[0][texcoord];
    const vec2 uv2 = face[2][texcoord] - face[0][texcoord];
    const vec3 edge1 = face[1][position] - face[0][position];
    const vec3 edge2 = face[2][position] - face[0][position];
    const vec3 along = (edge1 * uv2.y - edge2 * uv1.y) * (uv1.x * uv2.y < uv2.x * uv1.y ? -1.0F : 1.0F);
    for (Vertex& corner : face) {
      const vec3 facing = corner[normal];
      corner[tangent] = {
          unit_or(along - facing * glm::dot(facing, along), unit_or(glm::cross(vec3(0, 1, 0), facing), {1, 0, 0})), 1};
      corner[bitangent] = {glm::cross(facing, vec3(corner[tangent])), 0};
    }
  }

  const tinyobj::attrib_t& attributes_;
  std::vector<tinyobj::index_t> corners_;
  std::vector<vec3> smooth_normals_;
  vec3 center_{};
  float half_width_ = 0;
};

}  // namespace

Mesh obj_mesh(const std::string& text) {
  // Parsed from a string, so that `mtllib` opens no file.
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(plain_obj_text(text), "")) {
    throw Failure(fmt::format("the mesh is not a valid OBJ file: {}", trim(split(reader.Error(), '\n').front())));
  }
  std::vector<tinyobj::index_t> corners;
  for (const tinyobj::shape_t& shape : reader.GetShapes())
    corners.insert(corners.end(), shape.mesh.indices.begin(), shape.mesh.indices.end());
  if (corners.empty() || corners.size() % 3 != 0) throw Failure("the mesh has no faces");
  return ObjReader(reader.GetAttrib(), std::move(corners)).mesh();
}

}  // namespace shadertool::render
