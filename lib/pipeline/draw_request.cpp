#include "pipeline/draw_request.hpp"

#include <fmt/core.h>

#include <variant>

#include "diag/suggest.hpp"
#include "diag/text.hpp"
#include "manifest/values.hpp"
#include "pipeline/options.hpp"
#include "rules/uniform_binding.hpp"

namespace shadertool::pipeline {
namespace {

/// The feed; or what is wrong with the values; or nothing, if the program has no such uniform.
std::variant<std::monostate, NamedFeed, std::string> read_override(const std::string& name, const std::string& text,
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
  return NamedFeed{name, {std::move(parsed.values)}, elements};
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
      if (std::holds_alternative<NamedFeed>(result)) return "";
      if (const auto* misfit = std::get_if<std::string>(&result)) problem = *misfit;
      for (const ProgramUniform& uniform : program_uniforms(program.build->interface))
        names.push_back(uniform.declaration->name);
    }
  }
  if (!problem.empty()) return problem;
  return fmt::format("--set {}: no program has such a uniform{}", name, did_you_mean(name, names));
}

}  // namespace

Overrides::Overrides(const std::vector<std::string>& settings, Shard shard, Outcome& outcome) {
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos) throw Refusal(fmt::format("--set takes NAME=VALUES, not '{}'", setting));
    const auto& [name, text] = settings_.emplace_back(trim(setting.substr(0, equals)), setting.substr(equals + 1));
    const std::string problem = why_it_fits_nowhere(name, text, outcome);
    if (problem.empty()) continue;
    if (shard.count == 1) throw Refusal(problem);
    outcome.notices.push_back("in this shard, " + problem);
  }
}

std::vector<NamedFeed> Overrides::feeds_for(const Program& program) const {
  std::vector<NamedFeed> feeds;
  for (const auto& [name, text] : settings_) {
    auto result = read_override(name, text, program);
    if (auto* feed = std::get_if<NamedFeed>(&result)) feeds.push_back(std::move(*feed));
  }
  return feeds;
}

DrawRequest describe_draw(const Shader& shader, const Program& program) {
  const Preview& preview = shader.entry.settings.preview;
  DrawRequest request{.program = program.text.value_or(ProgramText{}),
                      .interface = program.build->interface,
                      .driver_accepts = program.build->opinions == Opinions::both,
                      .background = preview.background};
  request.scale = preview.scale.value_or(request.scale);
  request.time = preview.time.value_or(request.time);
  if (shader.engine) {
    request.attributes = shader.engine->attributes;
    request.mesh.name = shader.engine->mesh;
  }
  for (const ProgramUniform& uniform : program_uniforms(request.interface)) {
    const EngineUniform* supplied = shader.engine_uniform(program, uniform.declaration->name);
    if (supplied != nullptr && uniform.active) request.feeds.push_back({supplied->name, supplied->feed});
  }
  for (const UniformEntry& entry : shader.entry.uniforms)
    request.feeds.push_back({entry.name.value, entry.feed, entry.elements});
  return request;
}

std::optional<DrawRequest> make_draw_request(const Shader& shader, const Program& program, const Overrides& overrides,
                                             files::Project& project, ShaderFindings& findings) {
  const Preview& preview = shader.entry.settings.preview;
  DrawRequest request = describe_draw(shader, program);
  append(request.feeds, overrides.feeds_for(program));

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

}  // namespace shadertool::pipeline
