#include "rules/uniforms.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "model/basic_type.hpp"
#include "rules/mediump_time.hpp"

namespace shadertool::rules {
namespace {

Findings check_engine_types(const Shader& shader, const Program& program, const UniformScope& scope) {
  Findings findings;
  for (const ProgramUniform& uniform : scope.uniforms()) {
    const Variable& declared = *uniform.declaration;
    const auto check = [&](const EngineUniform& set, const std::string& name, const Type& type) {
      if (stands_for(set.type, type.name) || has(set.other_types, type.name)) return;
      findings.push_back(program.locate(declared.place)
                             .finding(Rule::uniform_type, fmt::format("'{}' is {} here, but {} sets it as {}", name,
                                                                      type.spelling(), shader.engine->name, set.type)));
    };
    if (shader.entry_for(declared.name) != nullptr) continue;
    if (const EngineUniform* whole = shader.engine_uniform(program, declared.name))
      check(*whole, declared.name, declared.type);
    for (const EngineUniform* member : shader.engine_members(declared.name)) {
      const UniformPath path = parse_path(member->name);
      for_each_leaf(declared.name, declared.type, path, [&](const Leaf& leaf) {
        if (leaf.path.size() <= path.size()) check(*member, member->name, *leaf.type);
        return false;
      });
    }
  }
  return findings;
}

}  // namespace

UniformCheck::UniformCheck(const Shader& shader) : shader_(shader), seen_(shader.entry.uniforms.size()) {}

Findings UniformCheck::check(const Program& program) {
  const UniformScope scope(program.build->interface);
  std::vector<Binding> bindings;
  for (size_t i = 0; i < seen_.size(); ++i) {
    Binding binding = scope.bind(shader_.entry.uniforms[i]);
    if (binding.kind == Binding::Kind::unknown) {
      if (seen_[i].why_unknown.empty())
        std::tie(seen_[i].why_unknown, seen_[i].meant_member) = std::tie(binding.detail, binding.guess);
      for (const StageInterface& stage : program.build->interface) {
        if (const PlainGlobal* global = find_named(stage.globals, root_name(shader_.entry.uniforms[i].name.value)))
          seen_[i].plain_global = program.locate(global->place).span;
      }
      continue;
    }
    if (!seen_[i].declaration) seen_[i].declaration = program.locate(binding.place).span;
    seen_[i].active |= binding.active || binding.kind == Binding::Kind::past_the_end;
    bindings.push_back(std::move(binding));
  }
  for (const ProgramUniform& uniform :
       bindings.size() < seen_.size() ? scope.uniforms() : std::vector<ProgramUniform>{}) {
    const Variable& declared = *uniform.declaration;
    if (shader_.entry_for(declared.name) == nullptr)
      unlisted_.try_emplace(declared.name, program.locate(declared.place).span);
  }

  Findings findings = check_entries(program, bindings);
  append(findings, check_engine_types(shader_, program, scope));
  append(findings, check_unset(shader_, program, scope));
  append(findings, check_sampler_units(shader_, program, scope, bindings));
  append(findings, check_mediump_time(shader_, program));
  return findings;
}

Findings UniformCheck::check_across_programs() const {
  std::vector<std::string> unlisted;
  unlisted.reserve(unlisted_.size());
  for (const auto& entry : unlisted_) unlisted.push_back(entry.first);
  const Suggester suggester(std::move(unlisted));

  Findings findings;
  for (size_t i = 0; i < seen_.size(); ++i) {
    const auto& [name, span] = shader_.entry.uniforms[i].name;
    const Seen& seen = seen_[i];
    if (!seen.declaration) {
      Finding& finding = findings.emplace_back(Finding{
          Rule::unknown_uniform, fmt::format("no stage declares a uniform '{}'{}", name, seen.why_unknown), span});
      const std::string_view root = root_name(name);
      if (seen.meant_member) {
        finding.suggest(seen.meant_member->wrong, seen.meant_member->right);
      } else if (seen.plain_global) {
        finding.notes.push_back(
            {fmt::format("this '{}' is a plain global; add 'uniform' before its type", root), *seen.plain_global});
      } else if (const auto guess = seen.why_unknown.empty() ? suggester.closest(root) : std::nullopt) {
        finding.message += fmt::format("; did you mean '{}{}'?", *guess, name.substr(root.size()));
        finding.offer(root, *guess);
        finding.notes.push_back({fmt::format("'{}' is declared here", *guess), unlisted_.at(*guess)});
      }
    } else if (!seen.active) {
      findings.push_back({Rule::inactive_uniform,
                          fmt::format("'{}' is set, but main never reaches a use of it", name),
                          span,
                          {{"declared here", *seen.declaration}}});
    }
  }
  return findings;
}

}  // namespace shadertool::rules
