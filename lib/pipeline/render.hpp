#pragma once

#include "model/outcome.hpp"
#include "pipeline/options.hpp"

namespace shadertool::pipeline {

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
};

/// Validates, and writes a picture of each shader that builds. Throws `Refusal` if there is no driver.
Outcome render(Options options, const RenderOptions& render_options);

}  // namespace shadertool::pipeline
