#pragma once

#include "model/program_text.hpp"

namespace shadertool::heuristics {

/// One message that says what a unit seems to be instead of GLSL, to stand for all of its `errors`.
/// Only for a unit that failed to compile, so a wrong guess can never fail a good shader.
std::optional<Message> recognize_foreign_text(std::string_view text, size_t unit, const Messages& errors);

}  // namespace shadertool::heuristics
