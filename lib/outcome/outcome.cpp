#include "outcome/outcome.hpp"

#include <numeric>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/uniform_path.hpp"

namespace shadertool {

std::optional<Language> Program::language() const {
  if (units.empty()) return std::nullopt;
  return std::ranges::max_element(units, {}, [](const AssembledUnit& unit) { return unit.language.version; })->language;
}

const EngineUniform* Shader::engine_uniform(const Program& program, std::string_view name) const {
  if (!engine) return nullptr;
  if (const EngineUniform* exact = find_named(engine->uniforms, name)) return exact;
  if (const EngineUniform* own = find_named(program.parameters, name)) return own;
  const auto found = std::ranges::find_if(
      engine->uniforms, [whole = std::string(name)](const EngineUniform& any) { return any.names(whole); });
  return found == engine->uniforms.end() ? nullptr : &*found;
}

std::vector<const EngineUniform*> Shader::engine_members(std::string_view uniform) const {
  std::vector<const EngineUniform*> members;
  if (!engine) return members;
  for (const EngineUniform& any : engine->uniforms) {
    if (any.name.size() > uniform.size() && any.name.starts_with(uniform) && root_name(any.name) == uniform)
      members.push_back(&any);
  }
  return members;
}

void Shader::index_uniforms() {
  uniform_order.resize(entry.uniforms.size());
  std::iota(uniform_order.begin(), uniform_order.end(), 0);
  std::ranges::sort(uniform_order, {},
                    [&](size_t index) { return std::pair(root_name(entry.uniforms[index].name.value), index); });
}

std::vector<const UniformEntry*> Shader::entries_for(std::string_view uniform) const {
  const auto root_of = [&](size_t index) { return root_name(entry.uniforms[index].name.value); };
  std::vector<const UniformEntry*> found;
  for (auto index = std::ranges::lower_bound(uniform_order, uniform, {}, root_of);
       index != uniform_order.end() && root_of(*index) == uniform; ++index)
    found.push_back(&entry.uniforms[*index]);
  return found;
}

const UniformEntry* Shader::entry_for(std::string_view uniform) const {
  const std::vector<const UniformEntry*> found = entries_for(uniform);
  return found.empty() ? nullptr : found.front();
}

UniformSource Shader::source_of(const Program& program, const ProgramUniform& uniform) const {
  if (const UniformEntry* listed = entry_for(uniform.declaration->name)) return listed->source;
  if (engine_uniform(program, uniform.declaration->name) != nullptr ||
      !engine_members(uniform.declaration->name).empty())
    return UniformSource::engine;
  return uniform.has_initializer || uniform.binding ? UniformSource::initializer : UniformSource::none;
}

std::string Shader::label(const Program& program) const {
  const bool several_targets = program.target != nullptr && entry.settings.targets->size() > 1;
  return std::string(trim(fmt::format("{} {}", several_targets ? program.target->name : "", variant_label(program))));
}

std::string Shader::variant_label(const Program& program) const {
  std::vector<std::string> words;
  for (size_t i = 0; i < program.variant.size(); ++i) {
    if (std::string word = entry.settings.variants->options.at(i).label(program.variant[i]); !word.empty())
      words.push_back(std::move(word));
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace shadertool
