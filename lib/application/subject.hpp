#pragma once

#include "application/source.hpp"
#include "outcome/outcome.hpp"
#include "source/glsl_text.hpp"

namespace shadertool::application {

/// A shader, with the application that uses it.
struct Subject {
  /// One that was not selected has no programs. It still says which names the application may use.
  const Shader* shader = nullptr;
  /// What each of its `<source>`s matches. Shaders with the same `<source>` share one.
  std::vector<const Sources*> sources;
  /// Its GLSL, with all that it includes.
  std::vector<const source::GlslText*> texts;
  /// Those of them that its vertex stage is made of.
  std::vector<const source::GlslText*> vertex_texts;
};

}  // namespace shadertool::application
