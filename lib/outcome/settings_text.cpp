#include "outcome/settings_text.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "model/auto_type.hpp"

namespace shadertool {
namespace {

/// " to ...", or nothing if only the application knows.
std::string to_value(const ValueSource& value) {
  if (!value.constants.empty()) return fmt::format(" to {}", fmt::join(value.constants, ", "));
  if (!value.texture.empty())
    return fmt::format(" to {} '{}'", value.auto_type.empty() ? "texture" : value.auto_type, value.texture);
  const AutoType* type = find_auto_type(value.auto_type);
  if (type == nullptr) return "";
  return fmt::format(" to {}{}", type->name,
                     type->parameter == AutoParameter::index ? fmt::format(" {}", value.index) : "");
}

}  // namespace

std::string describe_setting(const UniformEntry& entry) {
  return (entry.source == UniformSource::runtime ? "set by the application" : "set") + to_value(entry.value);
}

std::string describe_setting(const Shader& shader, const Program& program, const ProgramUniform& uniform) {
  const Variable& declared = *uniform.declaration;
  if (const UniformEntry* entry = shader.entry_for(declared.name))
    return entry->name.value == declared.name ? describe_setting(*entry) : "";
  const UniformSource source = shader.source_of(program, uniform);
  if (source == UniformSource::engine) {
    const EngineUniform* whole = shader.engine_uniform(program, declared.name);
    return "set by the engine" + (whole != nullptr ? to_value(whole->value) : "");
  }
  if (uniform.binding) return fmt::format("bound to unit {}", *uniform.binding);
  return source == UniformSource::initializer ? "initialized" + to_value({declared.initializer}) : "set by nothing";
}

std::string describe_layout(const Member& member) {
  const MemberLayout& layout = member.layout.value();
  std::string text = fmt::format("offset {}, {}", layout.offset, counted(layout.size, "byte"));
  if (layout.array_stride) text += fmt::format(", array stride {}", *layout.array_stride);
  if (layout.matrix_stride)
    text += fmt::format(", {} stride {}", member.row_major ? "row" : "column", *layout.matrix_stride);
  return text;
}

}  // namespace shadertool
