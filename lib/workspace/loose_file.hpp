#pragma once

#include "model/engine.hpp"

namespace shadertool::workspace {

/// An entry of one stage for each shader in a file that no manifest lists. Throws `Refusal` if nothing tells the stage.
std::vector<ShaderEntry> loose_entries(const FilePtr& file, std::optional<Stage> stage, const Engine* engine);

}  // namespace shadertool::workspace
