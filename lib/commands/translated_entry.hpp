#pragma once

#include "outcome/outcome.hpp"
#include "translate/request.hpp"

namespace shadertool::commands {

struct TranslatedEntry {
  /// Without its name and stages.
  ShaderEntry entry;
  /// What the engine sets and feeds, without the text that it added, which is now part of the GLSL.
  std::optional<Engine> engine;
};

/// The manifest entry under which a translation to GLSL validates, and draws as the original does.
TranslatedEntry translated_entry(const Shader& shader, const Program& program, const Translation& translation);

}  // namespace shadertool::commands
