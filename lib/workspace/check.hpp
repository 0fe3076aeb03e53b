#pragma once

#include "outcome/outcome.hpp"
#include "workspace/application_check.hpp"
#include "workspace/builder.hpp"
#include "workspace/findings.hpp"
#include "workspace/inputs.hpp"

namespace shadertool::workspace {

enum class Pace : std::uint8_t { at_once, in_steps };

/// The shaders that the inputs list, built and cross-checked, and the files that each of them reaches.
class Check {
 public:
  /// Checks every shader; in steps, it leaves them all waiting. `resources` must outlive it.
  Check(Resources& resources, const std::vector<std::filesystem::path>& paths, std::optional<Manifest> unsaved = {},
        Pace pace = Pace::at_once);

  /// Checks again the shaders that reach one of these paths. False, with nothing done, if the change may alter which
  /// shaders there are, so that it takes a new check.
  bool update(const std::vector<std::string>& changed);

  /// The steps of that, for a caller that has other things to do in between. A shader that waits keeps its findings.
  bool invalidate(const std::vector<std::string>& changed);
  [[nodiscard]] const std::set<size_t>& waiting() const { return waiting_; }
  /// If it is interrupted, those that are not done go on waiting.
  void check_shaders(const std::vector<size_t>& shaders);
  /// Checks the application, once no shader waits.
  void finish();

  /// The paths that a shader read or looked for. For one that waits, call `survey_waiting` to bring them up to date.
  [[nodiscard]] const files::Stamps& reads_of(size_t shader) const { return states_.at(shader).reads; }
  /// False if they all were.
  bool survey_waiting();
  /// Makes the next reads through its projects see what has changed.
  void refresh() { inputs_.refresh(); }
  /// Those that keep an entry, or a whole manifest, from being read.
  [[nodiscard]] Findings faults_of_manifests() const;
  /// All paths so far.
  [[nodiscard]] files::Stamps reads() const;
  /// Where the application has the word in a name. Their `shaders` are indices into the outcome.
  std::vector<application::Naming> namings_of(std::string_view word);

  /// Its findings and inputs are those of the last call of `conclude`.
  [[nodiscard]] Outcome& outcome() { return outcome_; }
  [[nodiscard]] const Options& options() const { return resources_.options; }
  [[nodiscard]] const Inputs& inputs() const { return inputs_; }
  [[nodiscard]] Compilers& compilers() { return resources_.compilers; }

  /// For commands that go on to draw or translate. The findings and notices that they add last until the next `update`.
  [[nodiscard]] files::Project& project_of(size_t shader) const { return inputs_.project_of(shader); }
  /// Assembles a program that builds once more, since no assembled text is kept.
  ProgramText text_of(const Shader& shader, const Program& program, files::Project& project);
  /// Among the selected shaders and their suppliers. Null if there is none.
  [[nodiscard]] const Shader* find_shader(const std::string& manifest, const std::string& name);
  [[nodiscard]] ShaderFindings& findings_of(size_t shader) { return states_.at(shader).findings; }
  /// Adds a finding that belongs to no shader.
  void add(Finding finding) { added_.push_back(std::move(finding)); }

  /// Brings the findings and the files of all shaders together in the outcome.
  Outcome& conclude();

 private:
  struct ShaderState {
    ShaderFindings findings;
    files::Stamps reads;
    BranchTally branches;
    /// How many of its faults the check itself has found.
    size_t own_faults = 0;
    bool has_current_reads = false;
  };

  void add_new_shaders();
  void check_waiting() { check_shaders({waiting_.begin(), waiting_.end()}); }
  void read_ahead(const std::vector<size_t>& shaders);
  void build_suppliers();
  Task task_of(size_t shader) {
    return {outcome_.shaders[shader], project_of(shader), findings_of(shader), compilers()};
  }
  Findings unbuilt_branches();
  std::vector<UsedShader> used_shaders();
  void note_ignored_reads();
  void note_driver();
  [[nodiscard]] files::Stamps reads_of_shaders() const;

  Resources& resources_;
  Outcome outcome_;
  Inputs inputs_;
  Findings unowned_;
  Findings added_;
  size_t own_notices_ = 0;
  files::Stamps suppliers_reads_;
  std::deque<ShaderState> states_;
  std::set<size_t> waiting_;
  ApplicationOutcome application_;
};

}  // namespace shadertool::workspace
