#pragma once

#include "translate/request.hpp"

namespace shadertool::translate {

/// A `translate-changed` for each thing that an application which ran the original has to do differently.
Messages list_changes(const TranslateRequest& request, const Translation& translation);

/// For the languages that are not GLSL. `as_glsl` is the step on the way to them, which has only the code that counts.
std::optional<Message> flipped_derivative(const ProgramText& source, const Translation& as_glsl);

}  // namespace shadertool::translate
