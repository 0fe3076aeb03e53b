#include "report/c_struct.hpp"

#include <set>

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/basic_type.hpp"

namespace shadertool::report {
namespace {

constexpr size_t vec4_bytes = 16;

size_t rounded_up(size_t size, size_t alignment) { return (size + alignment - 1) / alignment * alignment; }

size_t scalar_bytes(BasicType type) { return type.scalar == Scalar::float64 ? 8 : 4; }

std::string_view scalar_name(Scalar scalar) {
  if (scalar == Scalar::float32 || scalar == Scalar::float64) return scalar == Scalar::float32 ? "float" : "double";
  return scalar == Scalar::int32 ? "int32_t" : "uint32_t";
}

/// A member's type without its array sizes.
struct CType {
  std::string name;
  std::string brackets;
  size_t size = 0;
};

class StructWriter {
 public:
  explicit StructWriter(const Variable& block) : least_alignment_(block.packing == "std140" ? vec4_bytes : 1) {}

  /// Returns its size.
  size_t add_struct(const Type& type, const std::string& name) {
    std::string body;
    std::string checks;
    std::set<std::string> taken;
    for (const Member& member : type.members) taken.insert(member.name);
    const auto unused_name = [&](std::string wanted) {
      while (!taken.insert(wanted).second) wanted += '_';
      return wanted;
    };
    size_t end = 0;
    const auto pad_to = [&](size_t offset) {
      if (offset > end)
        body += fmt::format("  uint8_t {}[{}];\n", unused_name(fmt::format("padding{}", end)), offset - end);
    };
    for (const Member& member : type.members) {
      const std::string field = c_identifier(member.name) == member.name ? member.name : unused_name(member.name + "_");
      pad_to(member.layout->offset);
      end = member.layout->offset + add_member(member, name, field, body);
      checks += fmt::format("SHADERTOOL_ASSERT(offsetof({}, {}) == {});\n", name, field, member.layout->offset);
    }
    const size_t size = rounded_up(end, alignment_of(type));
    pad_to(size);
    text_ += fmt::format("typedef struct {0} {{\n{1}}} {0};\n{2}SHADERTOOL_ASSERT(sizeof({0}) == {3});\n\n", name, body,
                         checks, size);
    return size;
  }

  std::string take() && { return std::move(text_); }

 private:
  [[nodiscard]] size_t alignment_of(const Type& owner) const {
    size_t alignment = least_alignment_;
    for (const Member& member : owner.members) {
      const BasicType basic = parse_basic_type(member.type.name).value_or(BasicType{});
      const size_t vector = scalar_bytes(basic) * (basic.rows == 3 ? 4 : basic.rows);
      alignment = std::max(alignment, member.type.members.empty() ? member.layout->matrix_stride.value_or(vector)
                                                                  : alignment_of(member.type));
    }
    return alignment;
  }

  /// `room` is what one element may take.
  CType element_of(const Member& member, const std::string& owner, size_t room) {
    if (!member.type.members.empty()) {
      const std::string name = fmt::format("{}_{}", owner, member.name);
      return {name, "", add_struct(member.type, name)};
    }
    const auto basic = parse_basic_type(member.type.name);
    if (!basic) return {"uint8_t", fmt::format("[{}]", room), room};
    const std::string name(scalar_name(basic->scalar));
    if (const auto stride = member.layout->matrix_stride) {
      const size_t vectors = member.row_major ? basic->rows : basic->columns;
      return {name, fmt::format("[{}][{}]", vectors, *stride / scalar_bytes(*basic)), vectors * *stride};
    }
    return {name, basic->rows > 1 ? fmt::format("[{}]", basic->rows) : "", basic->rows * scalar_bytes(*basic)};
  }

  /// Returns its size.
  size_t add_member(const Member& member, const std::string& owner, const std::string& field, std::string& body) {
    const Type& type = member.type;
    const size_t inner_count = type.element().element_count();
    const size_t room = type.is_array() ? member.layout->array_stride.value_or(0) / std::max<size_t>(inner_count, 1)
                                        : member.layout->size;
    CType element = element_of(member, owner, room);
    if (type.is_array() && element.size < room) {
      element = {fmt::format("struct {{ {} value{}; uint8_t padding[{}]; }}", element.name, element.brackets,
                             room - element.size),
                 "", room};
    }
    const bool is_open = type.is_array() && type.array_sizes.front() == 0;
    std::string remark = type.spelling();
    if (member.layout->matrix_stride) remark += member.row_major ? ", by rows" : ", by columns";
    if (is_open) remark += ", of which more follow";
    body += fmt::format("  {} {}{}{}; /* {} */\n", element.name, field, replace_all(type.array_suffix(), "[]", "[1]"),
                        element.brackets, remark);
    return element.size * (is_open ? inner_count : type.element_count());
  }

  size_t least_alignment_;
  std::string text_;
};

}  // namespace

std::string c_identifier(std::string_view word) {
  const bool is_taken = lists_word(
      "alignas alignof and and_eq asm assert auto bitand bitor catch char char8_t char16_t char32_t class co_await "
      "co_return "
      "co_yield compl concept const_cast consteval constexpr constinit decltype delete dynamic_cast enum errno "
      "explicit "
      "export extern far friend goto inline int32_t linux long mutable namespace near new noexcept not not_eq NULL "
      "nullptr "
      "offsetof operator or or_eq private protected public register reinterpret_cast requires restrict short signed "
      "size_t sizeof "
      "static static_assert static_cast template this thread_local throw try typedef typeid typename typeof uint8_t "
      "uint32_t union "
      "unix unsigned using virtual volatile wchar_t xor xor_eq",
      word);
  return std::string(word) + (is_taken ? "_" : "");
}

std::string c_struct(const Variable& block, const std::string& name) {
  StructWriter writer(block);
  writer.add_struct(block.type, name);
  return std::move(writer).take();
}

}  // namespace shadertool::report
