#include "workspace/check.hpp"

#include <numeric>

#include "base/ranges.hpp"
#include "rules/fixed_function.hpp"
#include "rules/targets.hpp"
#include "rules/uniforms.hpp"
#include "workspace/variants.hpp"

namespace shadertool::workspace {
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

Check::Check(Resources& resources, std::optional<Manifest> unsaved)
    : resources_(resources), inputs_(resources, outcome_, std::move(unsaved)) {
  inputs_.add_manifests();
  check_new_shaders();
  if (inputs_.has_loose_files()) {
    inputs_.add_loose_files(reads_of_shaders());
    check_new_shaders();
  }
  check_application();
  unowned_ = std::exchange(outcome_.findings, {});
  if (options().driver == DriverUse::required) note_driver();
}

bool Check::update(const std::vector<std::string>& changed) {
  const auto reaches_a_change = [&](const files::Stamps& reads) {
    return std::ranges::any_of(changed, [&](const std::string& path) { return reads.contains(path); });
  };
  // A file is loose for as long as no program includes it.
  if (inputs_.has_loose_files() || reaches_a_change(inputs_.reads())) return false;
  std::vector<size_t> affected;
  for (size_t shader = 0; shader < states_.size(); ++shader) {
    // What is suggested for a missing file depends on all the names in its folder.
    const ShaderState& state = states_[shader];
    if (reaches_a_change(state.reads) || state.findings.has_fault(Rule::missing_file)) affected.push_back(shader);
  }
  inputs_.refresh();
  check_shaders(affected);
  check_application();
  return true;
}

void Check::note_driver() {
  if (outcome_.driver || !outcome_.why_no_driver.empty()) return;
  const protocol::DriverInfo& driver = compilers().driver();
  if (!driver.name.empty()) {
    outcome_.driver = driver.name;
  } else if (driver.problem.empty()) {
    outcome_.why_no_driver = "--no-driver";
  } else {
    outcome_.why_no_driver = driver.problem;
    outcome_.notices.push_back("checked with glslang alone, since " + driver.problem);
  }
}

void Check::check_new_shaders() {
  std::vector<size_t> added(outcome_.shaders.size() - states_.size());
  std::iota(added.begin(), added.end(), states_.size());
  for (const size_t index : added) states_.push_back({{outcome_.shaders[index], index}});
  check_shaders(added);
}

void Check::read_ahead(const std::vector<size_t>& shaders) {
  std::vector<std::string> paths;
  for (const size_t index : shaders) {
    for (const StageEntry& stage : outcome_.shaders[index].entry.stages) {
      for (const FileRef& file : stage.files) {
        if (auto path = project_of(index).readable_ahead(file.path)) paths.push_back(std::move(*path));
      }
    }
  }
  resources_.store.read_ahead(std::move(paths), limits::program_bytes);
}

void Check::check_shaders(const std::vector<size_t>& shaders) {
  if (options().jobs > 1) read_ahead(shaders);
  size_t count = 0;
  for (const size_t index : shaders) {
    Shader& shader = outcome_.shaders[index];
    Findings of_entry = shader.entry.findings;
    if (!shader.entry.skipped) shader.programs = expand_programs(shader.entry, of_entry);
    findings_of(index).clear();
    findings_of(index).add(std::move(of_entry));
    count += shader.programs.size();
  }
  compilers().expect(count, programs_per_process);
  for (const size_t index : shaders) {
    const Shader& shader = outcome_.shaders[index];
    for (size_t program = 0; program < shader.programs.size(); ++program) build(index, program);
    if (!shader.entry.skipped)
      findings_of(index).add(check_preview_files(shader.entry.settings.preview, project_of(index)));
    states_[index].reads = project_of(index).take_reads();
  }
  compilers().wait();
  for (const size_t index : shaders) apply_rules(index);
}

source::Assembly Check::assemble(size_t shader_index, size_t program_index) {
  const Shader& shader = outcome_.shaders[shader_index];
  const Program& program = shader.programs[program_index];
  const bool link = options().link_loose_files || !shader.is_loose();
  return source::assemble({shader.entry, shader.engine.get(), program.target, program.defines, link},
                          {project_of(shader_index), resources_.library});
}

ProgramText Check::text_of(size_t shader, size_t program) {
  return assemble(shader, program).text.value_or(ProgramText{});
}

void Check::build(size_t shader_index, size_t program_index) {
  Program& program = outcome_.shaders[shader_index].programs[program_index];
  source::Assembly assembly = assemble(shader_index, program_index);
  findings_of(shader_index).add(std::move(assembly.findings), program_index);
  if (!assembly.text || assembly.text->units.empty()) {
    // Without stages, the program is the fixed function, and declares nothing.
    if (assembly.text) program.build = std::make_shared<BuildResult>(BuildResult{.builds = true, .by_driver = true});
    return compilers().count_done();
  }
  program.units = std::move(assembly.units);
  program.parameters = std::move(assembly.parameters);

  protocol::BuildRequest request{std::move(*assembly.text)};
  request.options.appendix_a =
      program.target != nullptr && program.target->appendix_a && program.language() == essl_100;
  request.block_layouts = options().block_layouts;
  for (size_t unit = 0; unit < program.units.size(); ++unit) {
    if (!program.units[unit].inference.empty()) request.guessed_units.push_back(unit);
  }
  note_driver();
  compilers().build(std::move(request),
                    [&program](std::shared_ptr<const BuildResult> result) { program.build = std::move(result); });
}

void Check::apply_rules(size_t shader_index) {
  const Shader& shader = outcome_.shaders[shader_index];
  ShaderFindings& findings = findings_of(shader_index);
  rules::UniformCheck uniforms(shader);
  bool all_checked = !shader.programs.empty();
  for (size_t index = 0; index < shader.programs.size(); ++index) {
    const Program& program = shader.programs[index];
    if (program.build) findings.add(map_messages(shader, program, program.build->messages), index);
    if (program.target != nullptr) findings.add(rules::check_target(program), index);
    const bool has_interface = program.builds() && !shader.is_loose() && program.build->by_glslang;
    all_checked &= has_interface;
    if (!has_interface) continue;
    findings.add(uniforms.check(program), index);
    findings.add(rules::check_fixed_function_inputs(shader, program), index);
  }
  if (all_checked) findings.add(uniforms.check_across_programs());
  findings.add_gaps();
}

void Check::check_application() {
  if (!options().reads_application) return;
  std::vector<UsedShader> used;
  for (size_t index = 0; index < states_.size(); ++index) {
    Shader& shader = outcome_.shaders[index];
    if (!shader.entry.settings.application.sources.empty())
      used.push_back({&shader, &project_of(index), &states_[index].reads, index});
  }
  for (Bystander& other : inputs_.bystanders()) used.push_back({&other.shader, other.project, &other.reads});
  application_ = workspace::check_application(used, resources_);
}

files::Stamps Check::reads_of_shaders() const {
  files::Stamps all;
  for (const ShaderState& state : states_) all.insert(state.reads.begin(), state.reads.end());
  return all;
}

Outcome& Check::conclude() {
  std::vector<ConditionalFinding> all;
  for (const Finding& finding : unowned_) all.push_back({finding});
  for (const ShaderState& state : states_) append(all, state.findings.shown());
  for (const Finding& finding : application_.findings) all.push_back({finding});
  outcome_.findings = merge_findings(std::move(all), outcome_.shaders);
  outcome_.inputs = reads_of_shaders();
  outcome_.inputs.insert(inputs_.reads().begin(), inputs_.reads().end());
  outcome_.inputs.insert(application_.reads.begin(), application_.reads.end());
  return outcome_;
}

}  // namespace shadertool::workspace
