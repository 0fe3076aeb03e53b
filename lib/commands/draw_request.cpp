#include "commands/draw_request.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "render/outputs.hpp"
#include "workspace/previews.hpp"

namespace shadertool::commands {
namespace {

constexpr size_t most_passes = 64;

/// Those whose name and type the program has.
void add_values(const std::vector<PreviewValue>& values, const Program& program, Pass& pass) {
  for (const PreviewValue& value : values) {
    auto result = workspace::read_preview_value(value, program);
    if (auto* named = std::get_if<NamedValue>(&result)) pass.values.push_back(std::move(*named));
  }
}

/// Those of one manifest, or of all.
std::vector<const Program*> programs_in(const Outcome& outcome, const std::string* manifest = nullptr) {
  std::vector<const Program*> programs;
  for (const Shader& shader : outcome.shaders) {
    for (const Program& program : shader.programs) {
      if (manifest == nullptr || shader.manifest == *manifest) programs.push_back(&program);
    }
  }
  return programs;
}

/// The shader may not be selected, and then nothing else shows why it fails.
void note_first_error(const Shader& source, Finding& finding) {
  const Program* program = source.programs.empty() ? nullptr : &source.programs.front();
  for (const Finding& cause : program != nullptr && program->build
                                  ? workspace::map_messages(source, *program, program->build->messages)
                                  : source.entry.findings) {
    if (is_error(cause.rule)) return finding.notes.push_back({cause.message, cause.span});
  }
}

class PassGatherer {
 public:
  PassGatherer(workspace::Check& check, files::Project& project, const std::vector<PreviewValue>& overrides)
      : check_(check), project_(project), overrides_(overrides) {}

  /// Adds the passes that it needs, and then its own. False after a fault.
  bool add(const Shader& shader, const Program& program) {
    const Preview& preview = shader.entry.settings.preview;
    Pass pass = describe_pass(shader, program);
    add_values(overrides_, program, pass);
    pass.program = check_.text_of(shader, program, project_);
    if (preview.mesh) pass.mesh = {preview.mesh->path, preview.mesh_file() != nullptr ? bytes_of(*preview.mesh) : ""};
    numbers_[&shader] = std::nullopt;
    for (const PreviewImage& image : preview.images) {
      GivenImage& given =
          pass.images.emplace_back(GivenImage{image.name, image.file ? bytes_of(*image.file) : "", image.picture});
      if (image.shader && !connect(shader, image, given)) return false;
    }
    numbers_[&shader] = passes.size();
    passes.push_back(std::move(pass));
    return findings.empty();
  }

  std::vector<Pass> passes;
  Findings findings;

 private:
  std::string bytes_of(const FileRef& file) {
    const FilePtr read = project_.read_or_report(file.path, limits::asset_bytes, file.span, findings);
    return read ? read->text() : "";
  }

  bool connect(const Shader& reader, const PreviewImage& image, GivenImage& given) {
    const auto& [name, span] = *image.shader;
    const Shader* source = check_.find_shader(reader.manifest, name);
    const auto known = numbers_.find(source);
    const bool is_cycle = known != numbers_.end() && !known->second;
    if (source == nullptr || is_cycle || source->entry.computes()) {
      // The manifest's reader has told the fault, which then holds for all that depend on it.
      for (const Finding& finding : reader.entry.findings) {
        if (finding.rule == Rule::image_source) findings.push_back(finding);
      }
      return false;
    }
    const auto program = std::ranges::find_if(source->programs, can_be_drawn);
    if (program == source->programs.end() || numbers_.size() >= most_passes) {
      findings.push_back(
          {Rule::render_failed,
           numbers_.size() >= most_passes
               ? fmt::format("the preview needs more than {} passes", most_passes)
               : fmt::format("the image for '{}' cannot be drawn, since '{}' does not build", image.name, name),
           span});
      if (program == source->programs.end()) note_first_error(*source, findings.back());
      return false;
    }
    if (known == numbers_.end() && !add(*source, *program)) return false;
    given.pass = numbers_[source];
    return pick_output(image, *program, given);
  }

  bool pick_output(const PreviewImage& image, const Program& source, GivenImage& given) {
    const auto& [wanted, span] = image.output;
    std::vector<std::string> names = names_of(render::shown_outputs(source.build->interface));
    names.push_back(render::depth_output().name);
    given.output = wanted.empty() ? 0 : static_cast<size_t>(std::ranges::find(names, wanted) - names.begin());
    if (given.output < names.size()) return true;
    sort_distinct(names);
    findings.push_back(
        {Rule::image_source,
         fmt::format("'{}' has no output '{}', only {}", image.shader->value, wanted, listed(names, "and")), span});
    return false;
  }

  workspace::Check& check_;
  files::Project& project_;
  const std::vector<PreviewValue>& overrides_;
  /// The index of each shader's pass. Empty while it waits for its inputs.
  std::map<const Shader*, std::optional<size_t>> numbers_;
};

}  // namespace

std::vector<PreviewValue> read_overrides(const std::vector<std::string>& settings, workspace::Check& check) {
  std::vector<const Program*> programs = programs_in(check.outcome());
  for (const workspace::Supplier& supplier : check.inputs().suppliers()) {
    for (const Program& program : supplier.shader.programs) programs.push_back(&program);
  }
  std::vector<PreviewValue> values;
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw workspace::Refusal(fmt::format("--set takes NAME=VALUES, not '{}'", setting));
    const PreviewValue& value =
        values.emplace_back(PreviewValue{std::string(trim(setting.substr(0, equals))), setting.substr(equals + 1)});
    const auto misfit = workspace::find_misfit(value, programs);
    if (!misfit) continue;
    const std::string problem = fmt::format("--set {}: {}", value.name, misfit->message);
    if (check.options().shard.count == 1) throw workspace::Refusal(problem);
    check.outcome().notices.push_back("in this shard, " + problem);
  }
  return values;
}

void check_default_values(workspace::Check& check) {
  if (!check.options().shaders.empty() || check.options().shard.count > 1) return;
  const std::string* manifest = nullptr;
  for (const Shader& shader : check.outcome().shaders) {
    if (manifest != nullptr && *manifest == shader.manifest) continue;
    manifest = &shader.manifest;
    for (const PreviewValue& value : shader.entry.settings.preview.values) {
      auto misfit =
          value.is_default ? workspace::find_misfit(value, programs_in(check.outcome(), manifest)) : std::nullopt;
      if (misfit && !has(shader.entry.settings.allow, misfit->rule))
        check.add(workspace::about_preview(value, std::move(*misfit)));
    }
  }
}

bool can_be_drawn(const Program& program) {
  if (!program.builds() || !program.build->by_glslang) return false;
  return std::ranges::count(program.build->messages, Rule::driver_failed, &Message::rule) == 0;
}

Pass describe_pass(const Shader& shader, const Program& program) {
  const Preview& preview = shader.entry.settings.preview;
  Pass pass{.name = shader.entry.name.value,
            .interface = program.build->interface,
            .driver_accepts = (program.build->by_glslang && program.build->by_driver),
            .scale = preview.scale,
            .zoom = preview.zoom,
            .time = preview.time,
            .background = preview.background,
            .alpha = preview.alpha};
  if (shader.engine) {
    pass.attributes = shader.engine->attributes;
    pass.mesh.name = shader.engine->mesh;
  }
  for (const ProgramUniform& uniform : program_uniforms(pass.interface)) {
    const EngineUniform* supplied = shader.engine_uniform(program, uniform.declaration->name);
    if (supplied != nullptr && uniform.active) pass.values.push_back({uniform.declaration->name, supplied->value});
    for (const EngineUniform* member : shader.engine_members(uniform.declaration->name))
      pass.values.push_back({member->name, member->value});
  }
  for (const UniformEntry& entry : shader.entry.uniforms)
    pass.values.push_back({entry.name.value, entry.value, entry.elements});
  add_values(preview.values, program, pass);
  return pass;
}

std::vector<Pass> gather_passes(workspace::Check& check, size_t shader, size_t program,
                                const std::vector<PreviewValue>& overrides) {
  const Shader& whole = check.outcome().shaders[shader];
  PassGatherer gatherer(check, check.project_of(shader), overrides);
  if (gatherer.add(whole, whole.programs[program])) return std::move(gatherer.passes);
  check.findings_of(shader).add(std::move(gatherer.findings));
  return {};
}

}  // namespace shadertool::commands
