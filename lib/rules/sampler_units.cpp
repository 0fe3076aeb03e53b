
#include "base/format.hpp"
#include "model/basic_type.hpp"
#include "rules/uniforms.hpp"

namespace shadertool::rules {
namespace {

struct Claim {
  /// "texture unit 2", or the unit of a named texture, whose number only the engine knows.
  std::string unit;
  std::string name;
  std::string type;
  Span span;
  std::optional<size_t> number;
};

Claim numbered(size_t unit, const std::string& name, const std::string& type, const Span& span) {
  return {fmt::format("texture unit {}", unit), name, type, span, unit};
}

std::vector<Claim> collect_claims(const Shader& shader, const Program& program, const UniformScope& scope,
                                  const std::vector<Binding>& bindings) {
  std::vector<Claim> claims;
  for (const ProgramUniform& uniform : scope.uniforms()) {
    const Variable& declared = *uniform.declaration;
    if (!uniform.active || !is_sampler_type(declared.type.name)) continue;
    const UniformSource source = shader.source_of(program, uniform);
    const size_t units = source == UniformSource::initializer ? declared.type.element_count()
                         : source == UniformSource::none      ? 1
                                                              : 0;
    const auto claim = [&](size_t unit) {
      claims.push_back(numbered(unit, declared.name, declared.type.name, program.locate(declared.place).span));
    };
    for (size_t i = 0; i < std::min<size_t>(units, 256); ++i) claim(uniform.binding.value_or(0) + i);
    const EngineUniform* supplied =
        source == UniformSource::engine ? shader.engine_uniform(program, declared.name) : nullptr;
    if (supplied != nullptr && supplied->unit) claim(*supplied->unit);
  }
  for (const Binding& binding : bindings) {
    const UniformEntry& entry = *binding.entry;
    if (binding.kind != Binding::Kind::found || !binding.active || !is_sampler_type(binding.type->name)) continue;
    if (entry.value.auto_type == "texture" && !entry.value.texture.empty()) {
      claims.push_back({fmt::format("the unit of the texture '{}'", entry.value.texture), entry.name.value,
                        binding.type->name, entry.name.span});
    }
    if (entry.type.value != binding.type->name) continue;
    for (const double unit : entry.value.constants)
      claims.push_back(numbered(static_cast<size_t>(unit), entry.name.value, binding.type->name, entry.name.span));
  }
  return claims;
}

}  // namespace

Findings check_sampler_units(const Shader& shader, const Program& program, const UniformScope& scope,
                             const std::vector<Binding>& bindings) {
  Findings findings;
  std::map<std::string, Claim> first_of;
  std::set<std::string> told;
  for (const Claim& claim : collect_claims(shader, program, scope, bindings)) {
    const Target* target = program.target;
    if (target != nullptr && claim.number >= target->combined_textures && told.insert(claim.name).second) {
      findings.push_back({Rule::resource_limit,
                          fmt::format("'{}' reads {}, but {} guarantees only the units 0 to {}", claim.name, claim.unit,
                                      target->name, target->combined_textures - 1),
                          claim.span});
    }
    const Claim& first = first_of.try_emplace(claim.unit, claim).first->second;
    if (first.type == claim.type || !told.insert(claim.name).second) continue;
    findings.push_back({Rule::sampler_unit,
                        fmt::format("{} '{}' shares {} with {} '{}', so every draw fails", claim.type, claim.name,
                                    claim.unit, first.type, first.name),
                        claim.span,
                        {{fmt::format("'{}' gets that unit here", first.name), first.span}}});
  }
  return findings;
}

}  // namespace shadertool::rules
