#pragma once

#include "commands/drawings.hpp"
#include "workspace/check.hpp"

namespace shadertool::commands {

struct RenderOptions {
  std::filesystem::path folder;
  Extent size{256, 256};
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

/// The name of the files of a program's output, without `.png`.
std::string output_stem(const std::string& stem, size_t output);

/// The options of a workspace whose checks are to be drawn. Throws `Refusal` if the two do not go together.
workspace::Options for_rendering(workspace::Options options, const RenderOptions& render_options);

/// Writes a picture of each shader that builds, and a gallery, and concludes the check. Throws rather than replace a
/// file that it did not write.
void render(workspace::Check& check, const RenderOptions& options, Drawings& drawings);

}  // namespace shadertool::commands
