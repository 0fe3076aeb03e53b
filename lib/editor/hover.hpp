#pragma once

#include "editor/live_check.hpp"

namespace shadertool::editor {

struct Hover {
  Span word;
  /// GLSL: the declaration, with its comments.
  std::string code;
  /// A line each: who sets it, where it lies in its block.
  std::vector<std::string> facts;
};

/// Empty if there is nothing to say.
std::optional<Hover> hover(LiveCheck& live, const Span& place);

}  // namespace shadertool::editor
