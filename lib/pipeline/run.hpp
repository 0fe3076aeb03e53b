#pragma once

#include "model/outcome.hpp"
#include "pipeline/builder.hpp"
#include "pipeline/findings.hpp"
#include "pipeline/inputs.hpp"

namespace shadertool::pipeline {

/// The validation that every command begins with. `render` and `translate` go on from it with the same workers.
class Run {
 public:
  /// Reads, builds and cross-checks. `options` must outlive it.
  /// `for_output` keeps the text of each program, and links a loose file as a program of its own.
  Run(const Options& options, bool for_output);

  [[nodiscard]] Outcome& outcome() { return outcome_; }
  [[nodiscard]] const Options& options() const { return options_; }
  [[nodiscard]] const Inputs& inputs() const { return inputs_; }
  [[nodiscard]] Builder& builder() { return builder_; }
  [[nodiscard]] files::Project& project_of(size_t shader) const { return inputs_.project_of(shader); }
  [[nodiscard]] ShaderFindings& findings_of(size_t shader) { return findings_.at(shader); }

  /// Merges the findings into the outcome. None can be added afterwards.
  Outcome& finish();

 private:
  void note_driver();
  void build_new_shaders();
  void build(size_t shader, size_t program);
  void check(size_t shader);

  const Options& options_;
  bool for_output_;
  Outcome outcome_;
  Inputs inputs_;
  std::deque<ShaderFindings> findings_;
  Builder builder_;
};

}  // namespace shadertool::pipeline
