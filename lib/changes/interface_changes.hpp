#pragma once

#include "changes/comparison.hpp"

namespace shadertool::changes {

struct ShaderProgram {
  const Shader& shader;
  const Program& program;
};

/// What the application and the targets see differently. Without `before`, all that the program has. Where either does
/// not compile, its variables are unknown, and are left out.
std::vector<Change> compare_interfaces(const std::optional<ShaderProgram>& before, const ShaderProgram& after);

}  // namespace shadertool::changes
