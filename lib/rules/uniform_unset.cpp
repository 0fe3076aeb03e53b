#include "base/format.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "model/basic_type.hpp"
#include "rules/uniforms.hpp"

namespace shadertool::rules {
namespace {

constexpr size_t most_names_shown = 3;
/// Enough for any array that a GPU takes.
constexpr size_t most_unset_leaves = 65536;

struct Unset {
  const Variable* declaration = nullptr;
  std::vector<Leaf> leaves;
};

std::vector<Leaf> unset_leaves(const ProgramUniform& uniform, const std::vector<UniformPath>& listed) {
  std::vector<Leaf> leaves;
  std::set<std::string> seen;
  size_t visits = 0;
  for (const std::string& needed : uniform.needed) {
    for_each_leaf(uniform.declaration->name, uniform.declaration->type, parse_path(needed), [&](const Leaf& leaf) {
      const bool is_set =
          std::ranges::any_of(listed, [&](const UniformPath& path) { return overlap(path, leaf.path); });
      if (!is_set && seen.insert(spelling(leaf.path)).second) leaves.push_back(leaf);
      return ++visits < most_unset_leaves;
    });
  }
  return leaves;
}

std::vector<Unset> find_unset(const Shader& shader, const Program& program,
                              const std::vector<ProgramUniform>& uniforms) {
  std::map<std::string, std::vector<UniformPath>> listed_by_root;
  for (const UniformEntry& entry : shader.entry.uniforms) {
    const UniformPath path = parse_path(entry.name.value);
    if (!path.empty()) listed_by_root[path.front().member].push_back(path);
  }
  std::vector<Unset> unset;
  for (const ProgramUniform& uniform : uniforms) {
    const Variable& declared = *uniform.declaration;
    if (!uniform.active || uniform.has_initializer || uniform.binding ||
        shader.engine_uniform(program, declared.name) != nullptr)
      continue;
    for (const EngineUniform* member : shader.engine_members(declared.name))
      listed_by_root[declared.name].push_back(parse_path(member->name));
    if (auto leaves = unset_leaves(uniform, listed_by_root[declared.name]); !leaves.empty())
      unset.push_back({&declared, std::move(leaves)});
  }
  return unset;
}

std::string describe(std::vector<std::string> names, std::string_view ending_for_one,
                     std::string_view ending_for_many) {
  if (const size_t count = names.size(); count > most_names_shown + 1) {
    names.resize(most_names_shown);
    names.push_back(fmt::format("{} more", count - most_names_shown));
  }
  return fmt::format("{} {}", listed(names, "and"), names.size() == 1 ? ending_for_one : ending_for_many);
}

UniformEntry entry_for(Leaf leaf, bool has_entries) {
  // One entry with open indices stands for a member of every element, unless some elements have entries already.
  for (PathStep& step : leaf.path) {
    if (!has_entries) step.index.reset();
  }
  UniformEntry entry{.source = UniformSource::runtime,
                     .name = {spelling(leaf.path)},
                     .type = {leaf.type->name},
                     .elements = leaf.array_size};
  if (leaf.path.size() == 1 && !leaf.array_size)
    entry.value.auto_type = plain_auto_type(entry.name.value, leaf.type->name);
  if (!entry.value.auto_type.empty()) entry.source = UniformSource::automatic;
  return entry;
}

/// Makes the entries fit another variant too, which may declare a name with another type.
void widen_types(const UniformScope& scope, std::vector<UniformEntry>& entries) {
  for (UniformEntry& entry : entries) {
    const Binding binding = scope.bind(entry);
    if (binding.kind != Binding::Kind::found) continue;
    if (binding.array_size && entry.source == UniformSource::automatic)
      entry = {.source = UniformSource::runtime, .name = entry.name, .type = entry.type};
    if (stands_for(entry.type.value, binding.type->name)) continue;
    const bool are_samplers = is_sampler_type(entry.type.value) && is_sampler_type(binding.type->name);
    entry = {.source = UniformSource::runtime,
             .name = entry.name,
             .type = {std::string(are_samplers ? any_sampler : any_type)}};
  }
}

}  // namespace

Findings check_unset(const Shader& shader, const Program& program, const UniformScope& scope) {
  Findings findings;
  for (const Unset& unset : find_unset(shader, program, scope.uniforms())) {
    std::vector<std::string> values;
    std::vector<std::string> samplers;
    for (const Leaf& leaf : unset.leaves) {
      const auto basic = parse_basic_type(leaf.type->name);
      (basic && basic->is_unit() ? samplers : values).push_back(fmt::format("'{}'", spelling(leaf.path)));
    }
    const auto report = [&](Rule rule, std::string message) {
      Finding& finding =
          findings.emplace_back(program.locate(unset.declaration->place).finding(rule, std::move(message)));
      finding.notes.push_back(
          {fmt::format("list it in the <shader_uniforms> of '{}'", shader.entry.name.value), shader.entry.name.span});
    };
    if (!values.empty())
      report(Rule::unset_uniform, describe(values, "is read, but nothing sets it", "are read, but nothing sets them"));
    if (!samplers.empty())
      report(Rule::unset_sampler,
             describe(samplers, "is never set, so it reads unit 0", "are never set, so they read unit 0"));
  }
  return findings;
}

std::vector<UniformEntry> missing_entries(const Shader& shader, const Span& declaration) {
  std::vector<UniformEntry> entries;
  std::set<std::string> names;
  for (const Program& program : shader.programs) {
    if (!program.builds()) continue;
    for (const Unset& unset : find_unset(shader, program, program_uniforms(program.build->interface))) {
      if (declaration.file && !declaration.touches(program.locate(unset.declaration->place).span)) continue;
      for (const Leaf& leaf : unset.leaves) {
        UniformEntry entry = entry_for(leaf, shader.entry_for(unset.declaration->name) != nullptr);
        // An array's length may differ between variants.
        if (shader.programs.size() > 1) entry.elements.reset();
        if (parse_basic_type(leaf.type->name) && names.insert(entry.name.value).second)
          entries.push_back(std::move(entry));
      }
    }
  }
  for (const Program& program : shader.programs) {
    if (program.builds() && shader.programs.size() > 1) widen_types(UniformScope(program.build->interface), entries);
  }
  return entries;
}

}  // namespace shadertool::rules
