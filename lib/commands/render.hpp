#pragma once

#include "outcome/outcome.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {

struct RenderOptions {
  std::filesystem::path folder;
  int size = 256;
  /// In place of each preview's own time.
  std::optional<double> time;
  int frames = 0;
  bool all_variants = false;
  /// Each is `NAME=VALUES`.
  std::vector<std::string> overrides;
  std::optional<std::filesystem::path> references;
  /// Whether the gallery counts warnings as a failure.
  bool strict = false;
};

/// Validates, and writes a picture of each shader that builds, and a gallery. Throws if there is no driver, and rather
/// than replace a file that it did not write.
Outcome render(workspace::Options options, const RenderOptions& render_options);

}  // namespace shadertool::commands
