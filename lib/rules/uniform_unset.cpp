#include <fmt/core.h>

#include "diag/text.hpp"
#include "model/basic_type.hpp"
#include "rules/uniforms.hpp"

namespace shadertool::rules {
namespace {

constexpr size_t most_names_shown = 3;
/// Enough for any array that a GPU takes.
constexpr size_t most_leaves = 65536;

struct Unset {
  std::vector<std::string> values;
  std::vector<std::string> samplers;
};

Unset unset_parts(const ProgramUniform& uniform, const std::vector<UniformPath>& listed) {
  Unset unset;
  size_t visits = 0;
  for (const std::string& reached : uniform.reached) {
    for_each_leaf(uniform.declaration->name, uniform.declaration->type, parse_path(reached), [&](const Leaf& leaf) {
      const auto basic = parse_basic_type(leaf.type->name);
      auto& names = basic && basic->is_unit() ? unset.samplers : unset.values;
      const std::string name = fmt::format("'{}'", spelling(leaf.path));
      const bool is_set =
          std::ranges::any_of(listed, [&](const UniformPath& path) { return overlap(path, leaf.path); });
      if (!is_set && names.size() <= most_names_shown && !has(names, name)) names.push_back(name);
      return ++visits < most_leaves;
    });
  }
  return unset;
}

std::string describe(std::vector<std::string> names, std::string_view ending_for_one,
                     std::string_view ending_for_many) {
  if (names.size() > most_names_shown) names.back() = "more";
  return fmt::format("{} {}", listed(names, "and"), names.size() == 1 ? ending_for_one : ending_for_many);
}

}  // namespace

Findings check_unset(const Shader& shader, const Program& program, const UniformScope& scope) {
  std::map<std::string, std::vector<UniformPath>> listed_by_root;
  for (const UniformEntry& entry : shader.entry.uniforms) {
    const UniformPath path = parse_path(entry.name.value);
    if (!path.empty()) listed_by_root[path.front().member].push_back(path);
  }
  Findings findings;
  for (const ProgramUniform& uniform : scope.uniforms()) {
    const Variable& declared = *uniform.declaration;
    if (!uniform.active || uniform.has_initializer || uniform.binding ||
        shader.engine_uniform(program, declared.name) != nullptr)
      continue;
    const auto [values, samplers] = unset_parts(uniform, listed_by_root[declared.name]);
    if (values.empty() && samplers.empty()) continue;
    const Origin origin = program.locate(declared.place);
    const auto report = [&](Rule rule, std::string message) {
      Finding& finding = findings.emplace_back(origin.finding(rule, std::move(message)));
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

}  // namespace shadertool::rules
