#pragma once

#include "editor/edit.hpp"
#include "editor/live_check.hpp"

namespace shadertool::editor {

struct QuickFix {
  std::string title;
  Edits edits;
  /// Whether it mends the fault, rather than silence it.
  bool mends = false;
};

/// For one of the live check's findings. None that would edit a text which has changed since.
std::vector<QuickFix> quick_fixes(LiveCheck& live, const Finding& finding);

}  // namespace shadertool::editor
