#pragma once

#include "init/missing_text.hpp"
#include "init/switches.hpp"

/// Writes a manifest for a tree, by trying what the survey proposes.
namespace shadertool::init {

struct Summary {
  std::string manifest;
  size_t shaders = 0;
  size_t uniforms = 0;
  /// The application's files that some shader has gained.
  std::set<std::filesystem::path> sources;
  /// The new shaders that do not build, whose uniforms could therefore not be listed, apart from those that lack text.
  std::vector<std::string> broken;
  std::optional<MissingText> missing_text;
  /// The engine file that was written for that text. Empty if none was.
  std::string skeleton;
  std::vector<RefusedChoice> refused_choices;
  std::vector<survey::Unplaced> unplaced;
  std::vector<std::string> notices;
};

/// Writes `folder`/shaders.xml for the GLSL below `folder`, and a copy of the schema for editors. With `update`, adds
/// to the manifest that is there. Throws `Refusal` rather than overwrite one.
Summary run(const workspace::Options& options, const std::filesystem::path& folder, bool update);

}  // namespace shadertool::init
