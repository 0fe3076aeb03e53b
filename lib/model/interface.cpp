#include "model/interface.hpp"

#include <algorithm>
#include <map>

#include "base/format.hpp"

namespace shadertool {
namespace {

std::vector<ProgramUniform> join_stages(const Interface& interface, bool blocks) {
  std::vector<ProgramUniform> uniforms;
  std::map<std::pair<Storage, std::string_view>, size_t> index_of;
  for (const StageInterface& stage : interface) {
    for (const Variable& variable : stage.variables) {
      const bool is_uniform = variable.storage == Storage::uniform || variable.storage == Storage::buffer;
      if (!is_uniform || variable.is_block != blocks) continue;
      const auto [known, is_new] = index_of.try_emplace({variable.storage, variable.name}, uniforms.size());
      if (is_new) uniforms.push_back({&variable});
      ProgramUniform& uniform = uniforms[known->second];
      // An array without a stated size is as long as the stage that reads furthest needs it.
      if (variable.type.element_count() > uniform.declaration->type.element_count()) uniform.declaration = &variable;
      uniform.stages.push_back(stage.stage);
      uniform.active |= variable.active;
      uniform.has_initializer |= !variable.initializer.empty();
      if (variable.binding) uniform.binding = variable.binding;
      uniform.reached.insert(uniform.reached.end(), variable.reached.begin(), variable.reached.end());
      uniform.needed.insert(uniform.needed.end(), variable.needed.begin(), variable.needed.end());
    }
  }
  return uniforms;
}

}  // namespace

std::string_view name(Precision precision) {
  constexpr std::array names{"", "lowp", "mediump", "highp"};
  return names.at(static_cast<size_t>(precision));
}

std::string_view name(Interpolation interpolation) {
  constexpr std::array names{"smooth", "flat", "noperspective"};
  return names.at(static_cast<size_t>(interpolation));
}

Type Type::element() const {
  Type inner = *this;
  if (is_array()) inner.array_sizes.erase(inner.array_sizes.begin());
  return inner;
}

size_t Type::element_count() const {
  constexpr size_t saturated = size_t{1} << 31U;
  size_t count = 1;
  for (const size_t size : array_sizes) count = std::min(count * size, saturated);
  return count;
}

std::string Type::spelling() const { return (name.empty() ? "struct" : name) + array_suffix(); }

std::string Type::array_suffix() const {
  std::string text;
  for (const size_t size : array_sizes) text += size == 0 ? "[]" : fmt::format("[{}]", size);
  return text;
}

std::vector<const Variable*> StageInterface::with(Storage storage) const {
  std::vector<const Variable*> found;
  for (const Variable& variable : variables) {
    if (variable.storage == storage) found.push_back(&variable);
  }
  return found;
}

Type StageInterface::per_vertex_type(const Variable& variable) const {
  const bool takes_primitives = stage == Stage::geometry || stage == Stage::tess_evaluation;
  const bool arrayed = stage == Stage::tess_control || (takes_primitives && variable.storage == Storage::input);
  return arrayed && !variable.patch ? variable.type.element() : variable.type;
}

std::vector<ProgramUniform> program_uniforms(const Interface& interface) { return join_stages(interface, false); }

std::vector<ProgramUniform> program_blocks(const Interface& interface) { return join_stages(interface, true); }

}  // namespace shadertool
