#include "model/outcome.hpp"

#include <fmt/format.h>

#include "diag/text.hpp"
#include "model/uniform_path.hpp"

namespace shadertool {

std::optional<Language> Program::language() const {
  if (origins.empty()) return std::nullopt;
  return std::ranges::max_element(origins, {}, [](const UnitOrigin& unit) { return unit.language.version; })->language;
}

const EngineUniform* Shader::engine_uniform(const Program& program, std::string_view name) const {
  const EngineUniform* own = engine ? find_named(engine->uniforms, name) : nullptr;
  return own != nullptr ? own : find_named(program.parameters, name);
}

const UniformEntry* Shader::entry_for(std::string_view uniform) const {
  const auto found = std::ranges::find_if(
      entry.uniforms, [&](const UniformEntry& listed) { return root_name(listed.name.value) == uniform; });
  return found == entry.uniforms.end() ? nullptr : &*found;
}

UniformSource Shader::source_of(const Program& program, const ProgramUniform& uniform) const {
  if (const UniformEntry* listed = entry_for(uniform.declaration->name)) return listed->source;
  if (engine_uniform(program, uniform.declaration->name) != nullptr) return UniformSource::engine;
  return uniform.has_initializer || uniform.binding ? UniformSource::initializer : UniformSource::none;
}

std::string Shader::label(const Program& program) const {
  const bool several_targets = program.target != nullptr && entry.settings.targets->size() > 1;
  return std::string(trim(fmt::format("{} {}", several_targets ? program.target->name : "", variant_label(program))));
}

std::string Shader::variant_label(const Program& program) const {
  std::vector<std::string> words;
  for (size_t i = 0; i < program.variant.size(); ++i) {
    const VariantOption& option = entry.settings.variants->at(i);
    const auto& value = option.values[program.variant[i]];
    if (value) words.push_back(option.values.front() ? fmt::format("{}={}", option.name, *value) : option.name);
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace shadertool
