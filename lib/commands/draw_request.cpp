#include "commands/draw_request.hpp"

#include <variant>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "manifest/values.hpp"
#include "rules/uniform_binding.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {
namespace {

/// The feed; or what is wrong with the values; or nothing, if the program has no such uniform.
std::variant<std::monostate, NamedValue, std::string> read_override(const std::string& name, const std::string& text,
                                                                    const Program& program) {
  if (!program.builds()) return {};
  const UniformEntry entry{.source = UniformSource::runtime, .name = {name}};
  const rules::UniformScope scope(program.build->interface);
  const rules::Binding binding = scope.bind(entry);
  const auto type = binding.kind == rules::Binding::Kind::found ? parse_basic_type(binding.type->name) : std::nullopt;
  if (!type) return {};
  manifest::ParsedValues parsed = manifest::parse_values(text, *type);
  const size_t elements = parsed.values.size() / type->components();
  if (binding.first + elements > binding.array_size.value_or(1)) parsed.problem = "that is too many values";
  if (!parsed.problem.empty())
    return fmt::format("--set {}: it is {}; {}", name, binding.type->spelling(), parsed.problem);
  return NamedValue{name, {std::move(parsed.values)}, elements};
}

/// Why the value fits no program. Empty if it may fit one.
std::string why_it_fits_nowhere(const std::string& name, const std::string& text, const Outcome& outcome) {
  std::string problem;
  std::vector<std::string> names;
  for (const Shader& shader : outcome.shaders) {
    for (const Program& program : shader.programs) {
      // The uniform may be in a program that has errors, and those are what to report.
      if (!program.builds()) return "";
      const auto result = read_override(name, text, program);
      if (std::holds_alternative<NamedValue>(result)) return "";
      if (const auto* misfit = std::get_if<std::string>(&result)) problem = *misfit;
      for (const ProgramUniform& uniform : program_uniforms(program.build->interface))
        names.push_back(uniform.declaration->name);
    }
  }
  if (!problem.empty()) return problem;
  return fmt::format("--set {}: no program has such a uniform{}", name, did_you_mean(name, names));
}

}  // namespace

Overrides::Overrides(const std::vector<std::string>& settings, workspace::Shard shard, Outcome& outcome) {
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw workspace::Refusal(fmt::format("--set takes NAME=VALUES, not '{}'", setting));
    const auto& [name, text] = settings_.emplace_back(trim(setting.substr(0, equals)), setting.substr(equals + 1));
    const std::string problem = why_it_fits_nowhere(name, text, outcome);
    if (problem.empty()) continue;
    if (shard.count == 1) throw workspace::Refusal(problem);
    outcome.notices.push_back("in this shard, " + problem);
  }
}

std::vector<NamedValue> Overrides::values_for(const Program& program) const {
  std::vector<NamedValue> values;
  for (const auto& [name, text] : settings_) {
    auto result = read_override(name, text, program);
    if (auto* value = std::get_if<NamedValue>(&result)) values.push_back(std::move(*value));
  }
  return values;
}

DrawRequest describe_draw(const Shader& shader, const Program& program) {
  const Preview& preview = shader.entry.settings.preview;
  DrawRequest request{.interface = program.build->interface,
                      .driver_accepts = (program.build->by_glslang && program.build->by_driver),
                      .background = preview.background};
  request.scale = preview.scale.value_or(request.scale);
  request.time = preview.time.value_or(request.time);
  if (shader.engine) {
    request.attributes = shader.engine->attributes;
    request.mesh.name = shader.engine->mesh;
  }
  for (const ProgramUniform& uniform : program_uniforms(request.interface)) {
    const EngineUniform* supplied = shader.engine_uniform(program, uniform.declaration->name);
    if (supplied != nullptr && uniform.active) request.values.push_back({uniform.declaration->name, supplied->value});
    for (const EngineUniform* member : shader.engine_members(uniform.declaration->name))
      request.values.push_back({member->name, member->value});
  }
  for (const UniformEntry& entry : shader.entry.uniforms)
    request.values.push_back({entry.name.value, entry.value, entry.elements});
  return request;
}

std::optional<DrawRequest> make_draw_request(const Shader& shader, const Program& program, const Overrides& overrides,
                                             files::Project& project, workspace::ShaderFindings& findings) {
  const Preview& preview = shader.entry.settings.preview;
  DrawRequest request = describe_draw(shader, program);
  append(request.values, overrides.values_for(program));

  Findings unreadable;
  const auto bytes_of = [&](const FileRef& file) {
    const FilePtr read = project.read_or_report(file.path, limits::asset_bytes, file.span, unreadable);
    return read ? read->text() : "";
  };
  if (preview.mesh) request.mesh = {preview.mesh->path, preview.mesh_file() != nullptr ? bytes_of(*preview.mesh) : ""};
  for (const PreviewImage& image : preview.images) request.images.push_back({image.name, bytes_of(image.file)});
  if (unreadable.empty()) return request;
  findings.add(std::move(unreadable));
  return std::nullopt;
}

}  // namespace shadertool::commands
