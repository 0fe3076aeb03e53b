#pragma once

#include "model/engine.hpp"
#include "model/manifest.hpp"
#include "model/program_text.hpp"
#include "source/assembled_unit.hpp"
#include "source/includes.hpp"

namespace shadertool::source {

/// One program of a shader: its entry, with one target and one variant chosen.
struct Recipe {
  /// Its settings already include the defaults.
  const ShaderEntry& shader;
  const Engine* engine = nullptr;
  const Target* target = nullptr;
  /// The shader's and the variant's.
  std::vector<Define> defines;
  /// The variant's, which win over the settings.
  std::vector<Placeholder> placeholders;
  std::optional<Located<Language>> glsl_version;
  bool link = true;
};

struct Assembly {
  /// Empty if a fault leaves nothing to compile.
  std::optional<ProgramText> text;
  /// One for each unit.
  std::vector<AssembledUnit> units;
  /// What the text itself adds to the engine's uniforms.
  std::vector<EngineUniform> parameters;
  std::vector<Branch> branches;
  Findings findings;
};

/// Produces the exact text that an engine would submit.
Assembly assemble(const Recipe& recipe, Sources sources);

}  // namespace shadertool::source
