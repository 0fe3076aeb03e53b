#pragma once

#include "survey/scan.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {

struct InitSummary {
  std::string manifest;
  size_t shaders = 0;
  size_t uniforms = 0;
  /// The application's files that some shader has gained.
  std::set<std::filesystem::path> sources;
  /// The new shaders that do not build, whose uniforms could therefore not be listed.
  std::vector<std::string> broken;
  std::vector<survey::Unplaced> unplaced;
  std::vector<std::string> notices;
};

/// Writes `folder`/shaders.xml for the GLSL below `folder`, and a copy of the schema for editors. With `update`, adds
/// to the manifest that is there. Throws `Refusal` rather than overwrite one.
InitSummary init(const workspace::Options& options, const std::filesystem::path& folder, bool update);

}  // namespace shadertool::commands
