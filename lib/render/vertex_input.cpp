#include "render/vertex_input.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/basic_type.hpp"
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

/// A value that leaves the vertex where it is: the identity, the whole weight on bone 0, no offset.
void set_constant(GLuint location, const Variable& attribute) {
  const BasicType type = parse_basic_type(attribute.type.name).value_or(BasicType{});
  const std::string name = lowercase(attribute.name);
  const bool is_zero = std::ranges::any_of(split_words("offset ind joint pos rot secondary fog"),
                                           [&](std::string_view part) { return contains(name, part); });
  for (GLuint column = 0; column < type.columns; ++column) {
    glm::vec4 value(is_zero ? 0 : 1);
    if (type.columns > 1 || contains(name, "weight")) (value = glm::vec4(0))[static_cast<int>(column)] = 1;
    if (type.is_floating()) {
      glVertexAttrib4f(location + column, value.x, value.y, value.z, value.w);
    } else {
      glVertexAttribI4i(location, 0, 0, 0, 0);
    }
  }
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

void connect_vertices(GLuint program, const DrawRequest& request, const std::vector<Vertex>& vertices,
                      GlObjects& objects) {
  objects.vertex_array();
  objects.buffer(GL_ARRAY_BUFFER);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(),
               GL_STATIC_DRAW);
  if (request.program.has_fixed_function()) connect_builtin_attributes();

  const StageInterface* vertex = find_stage(request.interface, Stage::vertex);
  if (vertex == nullptr) {
    for (size_t i = 0; i < Vertex{}.data.size() && program != 0; ++i) {
      const auto data = static_cast<VertexData>(i);
      connect(glGetAttribLocation(program, fmt::format("{}{}", stand_in::stand_in_prefix, name(data)).c_str()), data);
    }
    return;
  }
  const auto bound = bind_attributes(request);
  for (const Variable* attribute : vertex->with(Storage::input)) {
    const GLint location = glGetAttribLocation(program, attribute->name.c_str());
    if (const auto data = bound.find(attribute->name); data != bound.end()) {
      connect(location, data->second);
    } else if (location >= 0) {
      set_constant(static_cast<GLuint>(location), *attribute);
    }
  }
}

}  // namespace shadertool::render
