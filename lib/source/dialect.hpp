#pragma once

#include "model/engine.hpp"
#include "source/glsl_text.hpp"

namespace shadertool::source {

/// How the engine rewrites the text of one program.
struct Dialect {
  std::vector<FileRef> include_dirs;
  /// The words after the `#` of its own directive, if it has one.
  std::string include_directive;
  /// Null if there is none.
  const Engine* engine = nullptr;
  std::vector<Placeholder> placeholders;
  /// What the engine's modes choose.
  std::vector<Define> defines;
  std::optional<Language> language;

  /// `own` are the program's placeholders, and `texts` its files as they are written.
  Dialect(const Settings& settings, const Engine* its_engine, const std::vector<Placeholder>& own,
          std::span<const GlslText* const> texts);
  Dialect() = default;

  /// What the engine makes of a desktop language on OpenGL ES.
  [[nodiscard]] Language on_es(Language desktop) const;
};

}  // namespace shadertool::source
