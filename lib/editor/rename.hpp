#pragma once

#include "editor/edit.hpp"
#include "editor/live_check.hpp"

namespace shadertool::editor {

struct Renaming {
  Edits edits;
  /// What the user has to look at in the application, a clause each.
  std::vector<std::string> cautions;
};

/// The word at `place`. Empty if it is no name in a shader. Throws `Refusal` if the project does not declare it.
std::optional<Span> word_to_rename(LiveCheck& live, const Span& place);

/// Throws `Refusal`, with the reason, rather than leave a program broken or change what it means.
Renaming rename(LiveCheck& live, const Span& place, const std::string& name);

}  // namespace shadertool::editor
