#pragma once

#include <map>

#include "files/project.hpp"
#include "model/engine.hpp"

namespace shadertool::workspace {

/// The presets below a folder. Each has lines such as `shader0 = a.glsl`, `alias0 = NAME` and `textures = "a;b"`, and
/// gives its passes those textures, each other's output and each other's parameters.
class Presets {
 public:
  /// `folders` gains those in which a new preset would count.
  Presets(const std::filesystem::path& folder, std::string_view extension, files::Project& project,
          files::Stamps& folders);

  /// What any preset sets for a file of this shader.
  [[nodiscard]] std::vector<EngineUniform> uniforms_of(const ShaderEntry& shader) const;

 private:
  void read(const SourceFile& preset, files::Project& project);

  /// By the path of a pass, and by name.
  std::map<std::string, std::map<std::string, EngineUniform>> uniforms_;
  /// Each pass's own.
  std::map<std::string, std::vector<EngineUniform>> parameters_;
};

}  // namespace shadertool::workspace
