#pragma once

#include "workspace/workspace.hpp"

namespace shadertool::init {

/// How an entry fared.
struct Trial {
  Shader shader;
  /// What stops one of its programs, or shows that it is not for its engine.
  std::vector<workspace::ShaderFindings::Fault> faults;

  [[nodiscard]] bool builds() const {
    return !shader.programs.empty() && std::ranges::all_of(shader.programs, &Program::builds);
  }
  [[nodiscard]] bool is_sound() const { return builds() && faults.empty(); }
  [[nodiscard]] bool has_fault(Rule rule) const;
  /// The names that the compilers found no declaration for, each with the place of its first use.
  [[nodiscard]] std::map<std::string, Span> undeclared() const;
  /// The files whose text its programs have, whoever includes them.
  [[nodiscard]] std::set<std::string> files() const;
};

/// Builds entries as if a manifest had them.
class Trials {
 public:
  /// `options` name the manifest, which need not exist.
  explicit Trials(workspace::Options options) : workspace_(std::move(options)) {}

  /// One for each entry.
  std::vector<Trial> run(std::vector<ShaderEntry> entries);

  /// Those of the manifest.
  Settings defaults;
  /// Those of the latest run that had any.
  std::vector<std::string> notices;

  [[nodiscard]] workspace::Workspace& workspace() { return workspace_; }
  /// The files that any run so far has read.
  [[nodiscard]] const std::set<std::string>& reads() const { return reads_; }

 private:
  workspace::Workspace workspace_;
  std::set<std::string> reads_;
};

}  // namespace shadertool::init
