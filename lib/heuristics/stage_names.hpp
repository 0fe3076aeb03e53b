#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "model/stage.hpp"

namespace shadertool::heuristics {

struct StagedName {
  Stage stage{};
  /// The name without its extensions and the word for the stage: `wall` for `wall_vs.glsl`. May be empty.
  std::string stem;
};

/// The stage that a word such as `vert`, `fs` or `fragment` stands for.
std::optional<Stage> stage_from_word(std::string_view word);

/// Reads `wall.vert`, `wall_vs.glsl`, `wall.vert.glsl`, `fs_wall.glsl`, `wallVertexShader` and the like.
std::optional<StagedName> stage_from_name(const std::filesystem::path& name);

/// The stage that the code itself gives away.
std::optional<Stage> stage_from_content(std::string_view text);

}  // namespace shadertool::heuristics
