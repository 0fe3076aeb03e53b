#pragma once

#include "model/engine.hpp"

namespace shadertool::source {

/// Adds a float uniform for each `#pragma parameter NAME "label" default min max step` in `text`.
void add_parameters(std::string_view text, std::vector<EngineUniform>& parameters);

/// Adds each uniform that is declared as `uniform vec2 center; // = vec2(0.5)`, or with `/* = ... */`.
void add_comment_defaults(std::string_view text, std::vector<EngineUniform>& parameters);

}  // namespace shadertool::source
