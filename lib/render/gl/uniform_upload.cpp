#include "render/gl/uniform_upload.hpp"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "stand_in/stand_in.hpp"

namespace shadertool::render {
namespace {

/// Room for an array of open size at the end of a storage block, and for atomic counters.
constexpr size_t spare_bytes = size_t{1} << 20U;

template <class Number>
std::vector<Number> converted(const Values& values) {
  std::vector<Number> numbers(values.size());
  // By way of 64 bits, so that a value outside the type wraps rather than being undefined.
  std::ranges::transform(values, numbers.begin(), [](double value) {
    return std::is_integral_v<Number> ? static_cast<Number>(static_cast<std::int64_t>(value))
                                      : static_cast<Number>(value);
  });
  return numbers;
}

void set_uniform(GLint location, BasicType type, const Values& values) {
  const auto count = static_cast<GLsizei>(values.size() / type.components());
  const size_t vector = type.rows - 1;
  const size_t matrix = (type.columns - 2) * 3 + type.rows - 2;
  if (type.scalar == Scalar::float32 && type.columns > 1) {
    std::array{glUniformMatrix2fv,   glUniformMatrix2x3fv, glUniformMatrix2x4fv,
               glUniformMatrix3x2fv, glUniformMatrix3fv,   glUniformMatrix3x4fv,
               glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}
        .at(matrix)(location, count, GL_FALSE, converted<float>(values).data());
  } else if (type.columns > 1) {
    std::array{glUniformMatrix2dv,   glUniformMatrix2x3dv, glUniformMatrix2x4dv,
               glUniformMatrix3x2dv, glUniformMatrix3dv,   glUniformMatrix3x4dv,
               glUniformMatrix4x2dv, glUniformMatrix4x3dv, glUniformMatrix4dv}
        .at(matrix)(location, count, GL_FALSE, values.data());
  } else if (type.scalar == Scalar::float32) {
    std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}.at(vector)(location, count,
                                                                                  converted<float>(values).data());
  } else if (type.scalar == Scalar::float64) {
    std::array{glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv}.at(vector)(location, count, values.data());
  } else if (type.scalar == Scalar::uint32) {
    std::array{glUniform1uiv, glUniform2uiv, glUniform3uiv, glUniform4uiv}.at(vector)(location, count,
                                                                                      converted<GLuint>(values).data());
  } else {
    std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}.at(vector)(location, count,
                                                                                  converted<GLint>(values).data());
  }
}

template <size_t Count>
std::array<size_t, Count> properties(GLuint program, GLenum kind, GLuint index,
                                     const std::array<GLenum, Count>& names) {
  std::array<GLint, Count> values{};
  glGetProgramResourceiv(program, kind, index, Count, names.data(), Count, nullptr, values.data());
  std::array<size_t, Count> sizes{};
  std::ranges::transform(values, sizes.begin(), [](GLint value) { return static_cast<size_t>(std::max(0, value)); });
  return sizes;
}

struct MemberLayout {
  size_t offset;
  size_t array_stride;
  size_t matrix_stride;
  bool row_major;
};

void write_leaf(std::string& bytes, BasicType type, const Values& values, const MemberLayout& layout) {
  const auto write = [&](const auto& numbers) {
    for (size_t i = 0; i < numbers.size(); ++i) {
      const size_t column = i % type.components() / type.rows;
      const size_t row = i % type.rows;
      const size_t inside = layout.row_major ? row * layout.matrix_stride + column * sizeof numbers[i]
                                             : column * layout.matrix_stride + row * sizeof numbers[i];
      const size_t at = layout.offset + i / type.components() * layout.array_stride + inside;
      if (at + sizeof numbers[i] <= bytes.size()) std::memcpy(&bytes[at], &numbers[i], sizeof numbers[i]);
    }
  };
  if (type.scalar == Scalar::float64) return write(values);
  return type.scalar == Scalar::float32 ? write(converted<float>(values)) : write(converted<GLint>(values));
}

/// The slots of one block, which follow each other, and their values.
struct BlockContents {
  std::span<const Slot> slots;
  std::span<const Values> values;
};

/// The driver says where each member lies, so shared and packed layouts work too.
std::string block_bytes(GLuint program, const BlockContents& contents, size_t size) {
  const bool is_storage = contents.slots.front().variable->storage == Storage::buffer;
  const GLenum kind = is_storage ? GL_BUFFER_VARIABLE : GL_UNIFORM;
  std::string bytes(size + (is_storage ? spare_bytes : 0), '\0');
  for (size_t i = 0; i < contents.slots.size(); ++i) {
    const GLuint index = glGetProgramResourceIndex(program, kind, contents.slots[i].name().c_str());
    if (index == GL_INVALID_INDEX) continue;
    const auto [offset, array_stride, matrix_stride, row_major] =
        properties<4>(program, kind, index, {GL_OFFSET, GL_ARRAY_STRIDE, GL_MATRIX_STRIDE, GL_IS_ROW_MAJOR});
    write_leaf(bytes, contents.slots[i].type, contents.values[i],
               {offset, array_stride, matrix_stride, row_major != 0});
  }
  return bytes;
}

void bind_buffer(GLenum target, size_t binding, const std::string& bytes, GlObjects& objects) {
  const GLuint buffer = objects.buffer(target);
  glBufferData(target, std::ssize(bytes), bytes.data(), GL_DYNAMIC_DRAW);
  glBindBufferBase(target, static_cast<GLuint>(binding), buffer);
}

void upload_block(GLuint program, const BlockContents& contents, GlObjects& objects) {
  const Variable& block = *contents.slots.front().variable;
  const bool is_storage = block.storage == Storage::buffer;
  const GLenum kind = is_storage ? GL_SHADER_STORAGE_BLOCK : GL_UNIFORM_BLOCK;
  for (size_t element = 0; element < block.type.element_count(); ++element) {
    const std::string name = block.type.is_array() ? block.name + "[" + std::to_string(element) + "]" : block.name;
    const GLuint index = glGetProgramResourceIndex(program, kind, name.c_str());
    if (index == GL_INVALID_INDEX) continue;
    const auto [size, declared_binding] = properties<2>(program, kind, index, {GL_BUFFER_DATA_SIZE, GL_BUFFER_BINDING});
    // OpenGL ES cannot rebind a storage block.
    if (!is_storage) glUniformBlockBinding(program, index, index);
    bind_buffer(is_storage ? GL_SHADER_STORAGE_BUFFER : GL_UNIFORM_BUFFER, is_storage ? declared_binding : index,
                block_bytes(program, contents, size), objects);
  }
}

}  // namespace

void upload_uniforms(GLuint program, const std::vector<Slot>& slots, const std::vector<Values>& values,
                     const Scene& scene, GlObjects& objects) {
  for (size_t first = 0, count = 1; first < slots.size(); first += std::exchange(count, 1)) {
    const Slot& slot = slots[first];
    if (slot.variable->is_block) {
      while (first + count < slots.size() && slots[first + count].variable == slot.variable) ++count;
      upload_block(program, {{&slot, count}, {&values[first], count}}, objects);
    } else if (slot.type.scalar == Scalar::atomic_counter) {
      bind_buffer(GL_ATOMIC_COUNTER_BUFFER, slot.variable->binding.value_or(0), std::string(spare_bytes, '\0'),
                  objects);
    } else if (const GLint location = glGetUniformLocation(program, slot.name().c_str());
               location >= 0 && !values[first].empty()) {
      set_uniform(location, slot.type, values[first]);
    }
  }
  const GLint stand_in = glGetUniformLocation(program, stand_in::stand_in_matrix.data());
  if (stand_in >= 0)
    set_uniform(stand_in, {Scalar::float32, 4, 4}, auto_value("model_view_projection_matrix", 0, scene));
}

}  // namespace shadertool::render
