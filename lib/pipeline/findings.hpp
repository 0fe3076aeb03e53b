#pragma once

#include <unordered_map>

#include "model/outcome.hpp"

namespace shadertool::pipeline {

/// The compilers' messages about a program, in the user's files.
Findings map_messages(const Shader& shader, const Program& program, const Messages& messages);

/// Gathers the findings of one shader, so that each fault is told once and names the programs that have it.
class ShaderFindings {
 public:
  void add(Findings findings, std::optional<size_t> program = std::nullopt);
  /// Leaves out what the shader's settings or a comment on the line allow.
  void move_to(Outcome& outcome, size_t shader) &&;

 private:
  std::vector<std::pair<Finding, std::vector<size_t>>> faults_;
  std::unordered_map<std::string, size_t> index_of_;
};

}  // namespace shadertool::pipeline
