#include "render/gl/vertex_input.hpp"

#include <glm/mat4x4.hpp>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/basic_type.hpp"
#include "render/search/name.hpp"
#include "render/staging.hpp"
#include "stand_in/stand_in.hpp"

namespace shadertool::render {
namespace {

const void* offset_of(VertexData data) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes offsets as pointers
  return reinterpret_cast<const void*>(static_cast<size_t>(data) * sizeof(glm::vec4));
}

void connect(GLint location, VertexData data) {
  if (location < 0) return;
  glEnableVertexAttribArray(static_cast<GLuint>(location));
  glVertexAttribPointer(static_cast<GLuint>(location), 4, GL_FLOAT, GL_FALSE, sizeof(Vertex), offset_of(data));
}

/// A value that leaves the vertex where it is: the identity, the whole weight on one bone, no offset, no rotation.
glm::vec4 neutral_value(const Variable& attribute, BasicType type, int column, bool is_first_weight) {
  const Name name(attribute.name);
  const glm::mat4 identity(1);
  if (type.columns > 1) return identity[column];
  if (name.says("weight")) return {is_first_weight ? 1 : 0, 0, 0, 0};
  // An instance's matrix often comes as several vectors.
  if (type.rows > 2 && name.has_number() && name.says("matrix mat row col model world transform xform m"))
    return identity[static_cast<int>(name.number() % 4)];
  if (type.rows == 4 && name.says("rot rotation quat orient")) return identity[3];
  if (name.says("life age")) return glm::vec4(0.5F);
  if (name.says("ind index indices joint bone id ids idx secondary fog")) return glm::vec4(0);
  // The last component of an offset is often a scale.
  const bool is_zero = has_part(attribute.name, "offset pos rot origin translat center angle velocity morph");
  return is_zero ? identity[3] : glm::vec4(1);
}

void load_array(GLuint location, const std::vector<glm::vec4>& data, GlObjects& objects) {
  objects.buffer(GL_ARRAY_BUFFER);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data.size() * sizeof(glm::vec4)), data.data(), GL_STATIC_DRAW);
  glEnableVertexAttribArray(location);
}

/// From an array with one entry, since in a compatibility context attribute 0 cannot be a constant.
void set_constant(GLuint location, const Variable& attribute, bool is_first_weight, GlObjects& objects) {
  const BasicType type = parse_basic_type(attribute.type.name).value_or(BasicType{});
  for (GLuint column = 0; column < type.columns; ++column) {
    const glm::vec4 value =
        type.is_floating() ? neutral_value(attribute, type, static_cast<int>(column), is_first_weight) : glm::vec4(0);
    load_array(location + column, {value}, objects);
    glVertexAttribDivisor(location + column, 1);
    if (type.is_floating()) {
      glVertexAttribPointer(location + column, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    } else {
      glVertexAttribIPointer(location, 4, type.scalar == Scalar::uint32 ? GL_UNSIGNED_INT : GL_INT, 0, nullptr);
    }
  }
}

/// Wireframe shaders are told where in its triangle a vertex is: by barycentric coordinates, or by three numbered
/// attributes for the corners beside the position itself. Empty for any other attribute.
std::vector<glm::vec4> triangle_data(const Variable& attribute, const std::map<std::string, VertexData>& bound,
                                     const std::vector<Vertex>& vertices) {
  const Name name(attribute.name);
  const auto is_position = [](const auto& entry) { return entry.second == VertexData::position; };
  const bool is_corner =
      std::ranges::count_if(bound, is_position) == 4 && name.says("vertex corner") && name.has_number();
  std::vector<glm::vec4> data;
  for (size_t i = 0; i < vertices.size() && vertices.size() % 3 == 0 && (is_corner || name.says("bary")); ++i)
    data.push_back(is_corner ? vertices[i - i % 3 + name.number() % 3][VertexData::position]
                             : glm::mat4(1)[static_cast<int>(i % 3)]);
  return data;
}

void connect_builtin_attributes() {
  constexpr GLenum texture_units = 8;
  glEnableClientState(GL_VERTEX_ARRAY);
  glVertexPointer(4, GL_FLOAT, sizeof(Vertex), offset_of(VertexData::position));
  glEnableClientState(GL_NORMAL_ARRAY);
  glNormalPointer(GL_FLOAT, sizeof(Vertex), offset_of(VertexData::normal));
  glEnableClientState(GL_COLOR_ARRAY);
  glColorPointer(4, GL_FLOAT, sizeof(Vertex), offset_of(VertexData::color));
  for (GLenum unit = 0; unit < texture_units; ++unit) {
    glClientActiveTexture(GL_TEXTURE0 + unit);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    glTexCoordPointer(4, GL_FLOAT, sizeof(Vertex), offset_of(VertexData::texcoord));
  }
}

}  // namespace

void connect_vertices(GLuint program, const Pass& pass, const std::vector<Vertex>& vertices, GlObjects& objects) {
  objects.vertex_array();
  objects.buffer(GL_ARRAY_BUFFER);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
               GL_STATIC_DRAW);
  if (pass.program.has_fixed_function()) connect_builtin_attributes();

  const StageInterface* vertex = find_stage(pass.interface, Stage::vertex);
  if (vertex == nullptr) {
    for (size_t i = 0; i < Vertex{}.data.size() && program != 0; ++i) {
      const auto data = static_cast<VertexData>(i);
      connect(glGetAttribLocation(program, fmt::format("{}{}", stand_in::stand_in_prefix, name(data)).c_str()), data);
    }
    return;
  }
  const auto bound = bind_attributes(pass);
  for (const auto& [attribute, data] : bound) connect(glGetAttribLocation(program, attribute.c_str()), data);
  bool has_weight = false;
  for (const Variable* attribute : vertex->with(Storage::input)) {
    const GLint location = glGetAttribLocation(program, attribute->name.c_str());
    if (location < 0) continue;
    if (const auto data = triangle_data(*attribute, bound, vertices); !data.empty()) {
      load_array(static_cast<GLuint>(location), data, objects);
      glVertexAttribPointer(static_cast<GLuint>(location), 4, GL_FLOAT, GL_FALSE, 0, nullptr);
    } else if (!bound.contains(attribute->name)) {
      set_constant(static_cast<GLuint>(location), *attribute, !has_weight, objects);
    }
    has_weight |= has_part(attribute->name, "weight");
  }
}

}  // namespace shadertool::render
