#pragma once

#include "survey/code_map.hpp"

namespace shadertool::survey {

/// What the application says about the other stages of one fragment shader.
struct Pairings {
  /// The programs that a call or a list names, each in pipeline order.
  std::vector<std::vector<const Source*>> stated;
  /// For each place that names it alone, the vertex shaders named around there, likeliest first.
  std::vector<std::vector<const Source*>> nearby;
  /// Vertex shaders that are named around it and go with nothing else, as when an option chooses between two.
  std::vector<const Source*> spare;
};

std::map<const Source*, Pairings> find_pairings(const CodeMap& map);

}  // namespace shadertool::survey
