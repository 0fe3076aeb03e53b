#pragma once

#include "model/engine.hpp"

namespace shadertool::workspace {

/// An entry of one stage for each shader in a file that no manifest lists. Throws `Refusal` if nothing tells the stage.
/// A file that `is_source` of an application need not hold any.
std::vector<ShaderEntry> loose_entries(const FilePtr& file, std::optional<Stage> stage, const Engine* engine,
                                       bool is_source);

}  // namespace shadertool::workspace
