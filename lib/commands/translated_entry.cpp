#include "commands/translated_entry.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "commands/draw_request.hpp"
#include "model/basic_type.hpp"
#include "render/staging.hpp"
#include "rules/uniforms.hpp"
#include "workspace/previews.hpp"

namespace shadertool::commands {
namespace {

std::string new_name(std::string name, const Translation& translation) {
  for (const auto& [before, after] : translation.renamed) name = rename_in_path(name, before, after);
  return name;
}

/// Initializers and `layout(binding)` as constants, for the languages that lack them.
void add_declared_values(const ProgramUniform& uniform, std::vector<UniformEntry>& entries) {
  const Variable& variable = *uniform.declaration;
  size_t taken = 0;
  for_each_leaf(variable.name, variable.type, {}, [&](const Leaf& leaf) {
    const size_t count =
        leaf.array_size.value_or(1) * parse_basic_type(leaf.type->name).value_or(BasicType{}).components();
    UniformEntry entry{.name = {spelling(leaf.path)}, .type = {leaf.type->name}};
    for (size_t i = taken; i < taken + count; ++i) {
      entry.value.constants.push_back(i < variable.initializer.size()
                                          ? variable.initializer[i]
                                          : static_cast<double>(uniform.binding.value_or(0) + i));
    }
    taken += count;
    entries.push_back(std::move(entry));
    return true;
  });
}

std::optional<Engine> reduced_engine(const Shader& shader, const Program& program, const Translation& translation) {
  if (!shader.engine) return std::nullopt;
  Engine engine{.uniforms = shader.engine->uniforms, .attributes = shader.engine->attributes};
  append(engine.uniforms, program.parameters);
  for (EngineUniform& uniform : engine.uniforms) uniform.name = new_name(uniform.name, translation);
  for (EngineAttribute& attribute : engine.attributes) attribute.name = new_name(attribute.name, translation);
  return engine;
}

}  // namespace

TranslatedEntry translated_entry(const Shader& shader, const Program& program, const Translation& translation) {
  std::vector<UniformEntry> entries = shader.entry.uniforms;
  const rules::UniformScope scope(translation.interface);
  for (const ProgramUniform& uniform : program_uniforms(program.build->interface)) {
    const auto keeps_it = [&](const ProgramUniform& kept) {
      return kept.has_initializer && kept.declaration->name == new_name(uniform.declaration->name, translation);
    };
    if (shader.source_of(program, uniform) == UniformSource::initializer &&
        std::ranges::none_of(scope.uniforms(), keeps_it))
      add_declared_values(uniform, entries);
  }
  for (UniformEntry& entry : entries) entry.name.value = new_name(entry.name.value, translation);
  std::erase_if(entries, [&](const UniformEntry& entry) { return !scope.bind(entry).active; });

  const std::optional<Engine> engine = reduced_engine(shader, program, translation);
  Shader translated{.entry = {.uniforms = std::move(entries)},
                    .engine = engine ? std::make_shared<Engine>(*engine) : nullptr};
  translated.programs.push_back({.build = std::make_shared<BuildResult>(BuildResult{
                                     .interface = translation.interface, .builds = true, .by_glslang = true})});
  append(translated.entry.uniforms, rules::missing_entries(translated));

  Settings& settings = translated.entry.settings;
  settings.allow = shader.entry.settings.allow;
  settings.preview = shader.entry.settings.preview;
  // The first choice of mesh looks at things that translation changes.
  const std::string mesh(render::choose_mesh(describe_pass(shader, program)));
  const bool engine_states_mesh = shader.engine && !shader.engine->mesh.empty();
  if (!settings.preview.mesh &&
      (engine_states_mesh || mesh != render::choose_mesh(describe_pass(translated, translated.programs.front()))))
    settings.preview.mesh = {mesh};
  for (PreviewValue& value : settings.preview.values) value.name = new_name(value.name, translation);
  std::erase_if(settings.preview.values, [&](const PreviewValue& value) {
    return !std::holds_alternative<NamedValue>(workspace::read_preview_value(value, translated.programs.front()));
  });
  for (PreviewImage& image : settings.preview.images) image.name = new_name(image.name, translation);
  std::erase_if(settings.preview.images, [&](PreviewImage image) {
    image.is_default = false;
    return workspace::find_unread(image, translated).has_value();
  });
  return {std::move(translated.entry), engine};
}

}  // namespace shadertool::commands
