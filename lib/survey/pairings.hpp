#pragma once

#include "survey/code_map.hpp"

namespace shadertool::survey {

/// What the application says about the other stages of one fragment shader.
struct Pairings {
  /// The programs that a call or a list names, each in pipeline order.
  std::vector<std::vector<const Source*>> stated;
  /// The vertex shaders that are named within a few lines of it, likeliest first.
  std::vector<const Source*> nearby;
};

std::map<const Source*, Pairings> find_pairings(const CodeMap& map);

}  // namespace shadertool::survey
