#pragma once

#include <functional>

#include "changes/comparison.hpp"

namespace shadertool::changes {

/// A shader in one of the two checks.
struct Side {
  const Shader& shader;
  std::function<ProgramText(const Program&)> text_of;
};

/// Sets the status, the programs and the changes. False if nothing differs. `has_other_preview` tells whether the mesh,
/// the images or the values of its picture do.
bool compare_shaders(const std::optional<Side>& before, const Side& after, bool has_other_preview,
                     ShaderChange& change);

}  // namespace shadertool::changes
