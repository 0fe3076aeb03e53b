#include "workspace/check.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/snapshot.hpp"
#include "workspace/previews.hpp"
#include "workspace/screening.hpp"
#include "workspace/variants.hpp"

namespace shadertool::workspace {
namespace {

/// A worker's start-up costs about as much as this many small programs.
constexpr size_t programs_per_process = 16;

}  // namespace

Check::Check(Resources& resources, const std::vector<std::filesystem::path>& paths, std::optional<Manifest> unsaved,
             Pace pace)
    : resources_(resources), inputs_(resources, outcome_, paths, std::move(unsaved)) {
  inputs_.add_manifests();
  add_new_shaders();
  if (inputs_.has_loose_files()) {
    check_waiting();
    inputs_.add_loose_files(reads_of_shaders());
    add_new_shaders();
  }
  unowned_ = std::exchange(outcome_.findings, {});
  if (pace == Pace::in_steps) return;
  check_waiting();
  build_suppliers();
  note_ignored_reads();
  if (options().driver == DriverUse::required) note_driver();
  finish();
}

bool Check::update(const std::vector<std::string>& changed) {
  if (!invalidate(changed)) return false;
  added_.clear();
  outcome_.notices.resize(own_notices_);
  for (ShaderState& state : states_) state.findings.keep_first(state.own_faults);
  check_waiting();
  finish();
  return true;
}

bool Check::invalidate(const std::vector<std::string>& changed) {
  const auto reaches_a_change = [&](const files::Stamps& reads) {
    return std::ranges::any_of(changed, [&](const std::string& path) { return reads.contains(path); });
  };
  // A file is loose for as long as no program includes it.
  if (inputs_.has_loose_files() || reaches_a_change(inputs_.reads()) || reaches_a_change(suppliers_reads_))
    return false;
  for (size_t shader = 0; shader < states_.size(); ++shader) {
    // What is suggested for a missing file depends on all the names in its folder.
    ShaderState& state = states_[shader];
    if (!reaches_a_change(state.reads) && !state.findings.has_fault(Rule::missing_file)) continue;
    waiting_.insert(shader);
    state.has_current_reads = false;
  }
  inputs_.refresh();
  return true;
}

void Check::finish() {
  application_ = options().reads_application ? check_application(used_shaders(), resources_) : ApplicationOutcome{};
  if (inputs_.has_unread_entry())
    std::erase_if(application_.findings, [](const Finding& finding) { return finding.rule == Rule::app_unknown_name; });
  own_notices_ = outcome_.notices.size();
}

bool Check::survey_waiting() {
  bool has_news = false;
  for (const size_t index : waiting_) {
    ShaderState& state = states_[index];
    if (std::exchange(state.has_current_reads, true)) continue;
    project_of(index).take_reads();
    state.reads = survey_shader(outcome_.shaders[index], project_of(index), resources_).reads;
    has_news = true;
  }
  return has_news;
}

std::vector<application::Naming> Check::namings_of(std::string_view word) {
  survey_waiting();
  return find_namings(used_shaders(), resources_, word);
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

void Check::add_new_shaders() {
  for (size_t index = states_.size(); index < outcome_.shaders.size(); ++index) {
    states_.push_back({{outcome_.shaders[index], index}});
    waiting_.insert(index);
  }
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
    if (!shader.entry.skipped) shader.programs = expand_programs(shader, of_entry);
    for (Program& program : shader.programs) program.parameters = inputs_.preset_uniforms(index);
    findings_of(index).keep_first(0);
    findings_of(index).add(std::move(of_entry));
    count += shader.programs.size();
  }
  compilers().expect(count, programs_per_process);
  for (const size_t index : shaders) {
    const Shader& shader = outcome_.shaders[index];
    states_[index].branches = {};
    project_of(index).take_reads();
    for (size_t program = 0; program < shader.programs.size(); ++program) {
      states_[index].branches.add(start_build(task_of(index), program, resources_));
      if (!shader.programs[program].units.empty()) note_driver();
    }
    if (!shader.entry.skipped)
      findings_of(index).add(check_preview_files(shader.entry.settings.preview, project_of(index)));
    states_[index].reads = project_of(index).take_reads();
  }
  compilers().wait();
  for (const size_t index : shaders) {
    try_other_types(task_of(index), resources_);
    apply_rules(task_of(index));
    find_causes(task_of(index), resources_);
    findings_of(index).add(check_preview_names(outcome_.shaders[index]));
    states_[index].own_faults = findings_of(index).faults().size();
    states_[index].reads.merge(project_of(index).take_reads());
    states_[index].has_current_reads = true;
    waiting_.erase(index);
  }
}

void Check::build_suppliers() {
  std::deque<ShaderFindings> not_ours;
  std::vector<Task> tasks;
  for (auto& [shader, project, preset_uniforms] : inputs_.suppliers()) {
    Findings of_entry;
    if (!shader.entry.skipped) shader.programs = expand_programs(shader, of_entry);
    const Task& task = tasks.emplace_back(Task{shader, *project, not_ours.emplace_back(shader, 0), compilers()});
    compilers().expect(shader.programs.size(), programs_per_process);
    for (size_t program = 0; program < shader.programs.size(); ++program) {
      shader.programs[program].parameters = preset_uniforms;
      start_build(task, program, resources_);
    }
    check_preview_files(shader.entry.settings.preview, *project);
  }
  compilers().wait();
  for (const Task& task : tasks) {
    try_other_types(task, resources_);
    suppliers_reads_.merge(task.project.take_reads());
  }
}

const Shader* Check::find_shader(const std::string& manifest, const std::string& name) {
  const auto is_it = [&](const Shader& shader) {
    return shader.entry.name.value == name && shader.manifest == manifest;
  };
  if (const auto found = std::ranges::find_if(inputs_.suppliers(), is_it, &Supplier::shader);
      found != inputs_.suppliers().end())
    return &found->shader;
  const auto found = std::ranges::find_if(outcome_.shaders, is_it);
  return found != outcome_.shaders.end() ? &*found : nullptr;
}

ProgramText Check::text_of(const Shader& shader, const Program& program, files::Project& project) {
  return assemble_program(shader, program, project, resources_).text.value_or(ProgramText{});
}

Findings Check::unbuilt_branches() {
  BranchTally all = inputs_.bystanders_branches();
  for (const ShaderState& state : states_) all.add(state.branches);
  std::map<BranchTally::Key, Finding> unbuilt;
  for (size_t shader = 0; shader < states_.size(); ++shader) {
    if (has(outcome_.shaders[shader].entry.settings.allow, Rule::unbuilt_branch)) continue;
    for (const auto& [key, branch] : states_[shader].branches.branches()) {
      if (branch.is_built || all.branches().at(key).is_built) continue;
      unbuilt.try_emplace(key, Finding{Rule::unbuilt_branch, "no program compiles this branch", branch.directive})
          .first->second.shaders.push_back(shader);
    }
  }
  Findings findings;
  for (auto& entry : unbuilt) {
    if (!is_allowed_in_place(entry.second)) findings.push_back(std::move(entry.second));
  }
  return findings;
}

std::vector<UsedShader> Check::used_shaders() {
  std::vector<UsedShader> used;
  for (size_t index = 0; index < states_.size(); ++index) {
    Shader& shader = outcome_.shaders[index];
    if (!shader.entry.settings.application.sources.empty())
      used.push_back({&shader, &project_of(index), &states_[index].reads, index});
  }
  for (Bystander& other : inputs_.bystanders()) used.push_back({&other.shader, other.project, &other.reads});
  return used;
}

files::Stamps Check::reads_of_shaders() const {
  files::Stamps all;
  for (const ShaderState& state : states_) all.insert(state.reads.begin(), state.reads.end());
  return all;
}

Findings Check::faults_of_manifests() const {
  Findings faults;
  std::ranges::copy_if(unowned_, std::back_inserter(faults), is_error, &Finding::rule);
  for (const Shader& shader : outcome_.shaders) {
    if (shader.entry.skipped) append(faults, shader.entry.findings);
  }
  return faults;
}

files::Stamps Check::reads() const {
  files::Stamps all = reads_of_shaders();
  for (const files::Stamps* more : {&inputs_.reads(), &suppliers_reads_, &application_.reads})
    all.insert(more->begin(), more->end());
  return all;
}

void Check::note_ignored_reads() {
  const files::Snapshot* snapshot = resources_.store.view().snapshot();
  if (snapshot == nullptr || snapshot->ignored_reads().empty()) return;
  std::vector<std::string> names;
  for (const auto& read : reads_of_shaders()) {
    if (snapshot->ignored_reads().contains(files::real_path(read.first)))
      names.push_back(fmt::format("'{}'", read.first));
  }
  if (!names.empty())
    outcome_.notices.push_back(
        fmt::format("git ignores {}, so the disk stood in for {}", some_of(names), snapshot->title()));
}

Outcome& Check::conclude() {
  std::vector<ConditionalFinding> all;
  for (const Finding& finding : unowned_) all.push_back({finding});
  for (const Finding& finding : added_) all.push_back({finding});
  for (const ShaderState& state : states_) append(all, state.findings.shown());
  for (const Finding& finding : application_.findings) all.push_back({finding});
  outcome_.inputs = reads();
  // Any shader that waits may be the one to build a branch.
  Findings branches = waiting_.empty() ? unbuilt_branches() : Findings{};
  outcome_.unbuilt_branches = branches.size();
  for (Finding& finding : options().lists_branches ? std::move(branches) : Findings{})
    all.push_back({std::move(finding)});
  for (Finding& finding : inputs_.unlisted_files().check(outcome_)) all.push_back({std::move(finding)});
  outcome_.findings = merge_findings(std::move(all), outcome_.shaders);
  if (options().baseline) apply_baseline(outcome_, load_baseline(resources_, outcome_.inputs), inputs_, options());
  deny(outcome_.findings, options().denied);
  return outcome_;
}

}  // namespace shadertool::workspace
