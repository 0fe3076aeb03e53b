#pragma once

#include <span>
#include <string_view>

/// Data files that the build compiles in.
namespace shadertool::manifest {

struct EmbeddedFile {
  /// The file's name without its last extension.
  std::string_view name;
  std::string_view text;
};

std::string_view manifest_xsd();
std::string_view engine_xsd();
std::span<const EmbeddedFile> engine_files();

}  // namespace shadertool::manifest
