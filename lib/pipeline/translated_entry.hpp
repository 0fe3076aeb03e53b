#pragma once

#include "model/outcome.hpp"
#include "model/translation.hpp"

namespace shadertool::pipeline {

struct TranslatedEntry {
  /// Without its name and stages.
  ShaderEntry entry;
  /// What the engine sets and feeds, without the text that it added, which is now part of the GLSL.
  std::optional<Engine> engine;
};

/// The manifest entry under which a translation to GLSL validates, and draws as the original does.
TranslatedEntry translated_entry(const Shader& shader, const Program& program, const Translation& translation);

}  // namespace shadertool::pipeline
