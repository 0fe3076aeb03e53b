#pragma once

#include "editor/references.hpp"

/// The application is read, not parsed, so a rename cannot be sure of all that it does there.
namespace shadertool::editor {

/// Throws `Refusal` where the application would surely break.
void check_application(const References& references, std::string_view before, std::string_view after);

/// What it may break: the words that were changed on a guess, those that stay, and a name that it never found.
std::vector<std::string> application_cautions(const References& references, const Outcome& outcome,
                                              std::string_view name);

}  // namespace shadertool::editor
