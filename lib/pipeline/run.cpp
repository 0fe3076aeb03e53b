#include "pipeline/run.hpp"

#include "pipeline/validate.hpp"
#include "pipeline/variants.hpp"
#include "rules/fixed_function.hpp"
#include "rules/targets.hpp"
#include "rules/uniforms.hpp"
#include "source/assemble.hpp"

namespace shadertool::pipeline {
namespace {

/// A worker's start-up costs about as much as this many small programs.
constexpr size_t programs_per_process = 16;

Findings check_preview_files(const Preview& preview, files::Project& project) {
  Findings findings;
  if (const FileRef* mesh = preview.mesh_file()) project.check_present(mesh->path, mesh->span, findings);
  for (const PreviewImage& image : preview.images) project.check_present(image.file.path, image.file.span, findings);
  return findings;
}

}  // namespace

Run::Run(const Options& options, bool for_output)
    : options_(options), for_output_(for_output), inputs_(options, outcome_), builder_(options) {
  inputs_.add_manifests();
  build_new_shaders();
  inputs_.add_loose_files();
  build_new_shaders();
  if (options.driver == DriverUse::required) note_driver();
  for (size_t shader = 0; shader < outcome_.shaders.size(); ++shader) check(shader);
}

void Run::note_driver() {
  if (outcome_.driver || !outcome_.why_no_driver.empty()) return;
  const DriverInfo& driver = builder_.driver();
  if (!driver.name.empty()) {
    outcome_.driver = driver.name;
  } else if (driver.problem.empty()) {
    outcome_.why_no_driver = "--no-driver";
  } else {
    outcome_.why_no_driver = driver.problem;
    outcome_.notices.push_back("checked with glslang alone, since " + driver.problem);
  }
}

void Run::build_new_shaders() {
  const size_t first = findings_.size();
  size_t count = 0;
  for (size_t index = first; index < outcome_.shaders.size(); ++index) {
    Shader& shader = outcome_.shaders[index];
    if (!shader.entry.skipped) shader.programs = expand_programs(shader.entry, shader.entry.findings);
    findings_.emplace_back(shader, index).add(shader.entry.findings);
    count += shader.programs.size();
  }
  builder_.expect(count, programs_per_process);
  for (size_t shader = first; shader < outcome_.shaders.size(); ++shader) {
    for (size_t program = 0; program < outcome_.shaders[shader].programs.size(); ++program) build(shader, program);
  }
  builder_.wait();
}

void Run::build(size_t shader_index, size_t program_index) {
  const Shader& shader = outcome_.shaders[shader_index];
  Program& program = outcome_.shaders[shader_index].programs[program_index];
  source::Assembly assembly = source::assemble(
      {shader.entry, shader.engine.get(), program.target, program.defines, for_output_ || !shader.is_loose()},
      project_of(shader_index));
  findings_[shader_index].add(std::move(assembly.findings), program_index);
  if (!assembly.text || assembly.text->units.empty()) {
    // Without stages, the program is the fixed function, and declares nothing.
    if (assembly.text)
      program.build = std::make_shared<BuildResult>(BuildResult{.builds = true, .opinions = Opinions::both});
    return builder_.count_done();
  }
  program.origins = std::move(assembly.origins);
  program.parameters = std::move(assembly.parameters);
  if (for_output_) program.text = assembly.text;

  BuildRequest request{std::move(*assembly.text)};
  request.options.appendix_a =
      program.target != nullptr && program.target->appendix_a && program.language() == essl_100;
  request.block_layouts = options_.block_layouts;
  for (size_t unit = 0; unit < program.origins.size(); ++unit) {
    if (!program.origins[unit].inference.empty()) request.guessed_units.push_back(unit);
  }
  note_driver();
  builder_.build(std::move(request),
                 [&program](std::shared_ptr<const BuildResult> result) { program.build = std::move(result); });
}

void Run::check(size_t shader_index) {
  const Shader& shader = outcome_.shaders[shader_index];
  ShaderFindings& findings = findings_[shader_index];
  rules::UniformCheck uniforms(shader);
  bool all_checked = !shader.programs.empty();
  for (size_t index = 0; index < shader.programs.size(); ++index) {
    const Program& program = shader.programs[index];
    if (program.build) findings.add(map_messages(shader, program, program.build->messages), index);
    if (program.target != nullptr) findings.add(rules::check_target(program), index);
    const bool has_interface =
        program.builds() && !shader.is_loose() && program.build->opinions != Opinions::driver_only;
    all_checked &= has_interface;
    if (!has_interface) continue;
    findings.add(uniforms.check(program), index);
    findings.add(rules::check_fixed_function_inputs(shader, program), index);
  }
  if (all_checked) findings.add(uniforms.check_across_programs());
  findings.add_gaps();
  if (!shader.entry.skipped) findings.add(check_preview_files(shader.entry.settings.preview, project_of(shader_index)));
}

Outcome& Run::finish() {
  std::vector<ConditionalFinding> all;
  for (Finding& finding : outcome_.findings) all.push_back({std::move(finding)});
  for (ShaderFindings& findings : findings_) append(all, std::move(findings).take());
  findings_.clear();
  outcome_.findings = merge_findings(std::move(all), outcome_.shaders);
  outcome_.inputs = inputs_.paths();
  return outcome_;
}

Outcome validate(const Options& options) { return std::move(Run(options, false).finish()); }

}  // namespace shadertool::pipeline
