#include "rules/uniform_binding.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"

namespace shadertool::rules {
namespace {

Binding unknown(const UniformEntry& entry, std::string why) { return {&entry, Binding::Kind::unknown, std::move(why)}; }

/// Follows the steps of `path` from `start` on, beginning at a variable of `root` type.
Binding follow(const UniformEntry& entry, const UniformPath& path, size_t start, const Type& root, Place place) {
  Binding binding{.entry = &entry, .kind = Binding::Kind::found, .path = path, .type = &root, .place = place};
  size_t depth = 0;
  for (size_t i = start; i < path.size(); ++i) {
    const std::string owner = spelling({path.begin(), path.begin() + static_cast<std::ptrdiff_t>(i)});
    const bool in_array = depth < binding.type->array_sizes.size();
    if (path[i].is_index() != in_array)
      return unknown(entry, fmt::format(": '{}' is {}", owner, in_array ? "an array, and needs an index" : "no array"));
    if (in_array) {
      if (!path[i].index && entry.source != UniformSource::runtime)
        return unknown(entry, ": only a <runtime_uniform> may leave an index open");
      binding.array_size = binding.type->array_sizes[depth++];
      if (path[i].index < binding.array_size) continue;
      binding.kind = Binding::Kind::past_the_end;
      binding.detail = owner;
      return binding;
    }
    const Member* member = find_named(binding.type->members, path[i].member);
    if (member == nullptr) {
      Binding failed = unknown(entry, fmt::format(": '{}' has no member '{}'", owner, path[i].member));
      if (const auto guess = closest(path[i].member, names_of(binding.type->members)))
        failed.guess = {path[i].member, *guess};
      return failed;
    }
    binding.type = &member->type;
    binding.place = member->place;
    depth = 0;
  }
  const std::vector<size_t>& sizes = binding.type->array_sizes;
  if (depth + 1 < sizes.size()) return unknown(entry, ": it is an array of arrays, and needs an index");
  binding.array_size = sizes.empty() ? std::nullopt : std::optional(sizes.back());
  if (!sizes.empty() && depth == sizes.size()) {
    binding.first = path.back().index.value_or(0);
    binding.path.pop_back();
  }
  return binding;
}

}  // namespace

size_t Binding::count() const {
  const bool picks_one =
      entry->name.value.ends_with(']') && !entry->name.value.ends_with("[]") && entry->source == UniformSource::runtime;
  return entry->elements.value_or(picks_one ? 1 : array_size.value_or(1) - first);
}

UniformScope::UniformScope(const Interface& interface)
    : uniforms_(program_uniforms(interface)), blocks_(program_blocks(interface)) {
  for (const ProgramUniform& uniform : uniforms_) by_name_[uniform.declaration->name] = &uniform;
  for (const StageInterface& stage : interface) {
    for (const Variable& variable : stage.variables) {
      if (variable.storage != Storage::uniform) stage_of_other_.try_emplace(variable.name, stage.stage);
    }
  }
}

Binding UniformScope::bind(const UniformEntry& entry) const {
  const UniformPath path = parse_path(entry.name.value);
  if (path.empty()) return unknown(entry, "");
  const auto found = by_name_.find(path.front().member);
  if (found == by_name_.end()) return bind_in_block(entry, path);
  const ProgramUniform& uniform = *found->second;
  Binding binding = follow(entry, path, 1, uniform.declaration->type, uniform.declaration->place);
  binding.active = std::ranges::any_of(
      uniform.reached, [&](const std::string& reached) { return overlap(parse_path(reached), binding.path); });
  return binding;
}

Binding UniformScope::bind_in_block(const UniformEntry& entry, const UniformPath& path) const {
  const std::string& root = path.front().member;
  for (const ProgramUniform& block : blocks_) {
    const Variable& declaration = *block.declaration;
    const bool names_block = declaration.name == root || declaration.instance == root;
    if (!names_block && (!declaration.instance.empty() || find_named(declaration.type.members, root) == nullptr))
      continue;
    if (entry.source != UniformSource::runtime) {
      return unknown(
          entry, fmt::format(" outside a block: '{}' is filled from a buffer, and needs no entry", declaration.name));
    }
    Binding binding = follow(entry, path, names_block ? 1 : 0, declaration.type, declaration.place);
    binding.active = block.active;
    return binding;
  }
  if (root.starts_with("gl_")) return unknown(entry, ": OpenGL sets built-in state itself, so it needs no entry");
  if (const auto other = stage_of_other_.find(root); other != stage_of_other_.end())
    return unknown(entry, fmt::format(": it is an input or output of the {}", info(other->second).prose));
  return unknown(entry, "");
}

}  // namespace shadertool::rules
