#pragma once

#include "files/project.hpp"
#include "workspace/options.hpp"

namespace shadertool::workspace {

inline constexpr std::string_view manifest_name = "shaders.xml";

/// The files that an input in `folder` may read.
files::Project project_around(files::Store& store, const std::filesystem::path& folder, const Options& options);

struct ManifestSearch {
  /// Sorted.
  std::vector<std::filesystem::path> manifests;
  /// The files that are named like shaders, outside build folders and other people's code. Sorted.
  std::vector<std::filesystem::path> shader_files;
  /// Those in which a new manifest has to be noticed.
  files::Stamps folders;
  /// About the places where a manifest is or may be, and that could not be searched.
  std::vector<std::string> notices;
};

/// Finds each shaders.xml below `folder`, and follows the links that stay inside the project.
ManifestSearch find_manifests(const std::filesystem::path& folder, const Options& options);

/// Each shaders.xml in the folders above `file`, the nearest first and up to the top of its git work tree, and then the
/// working folder's.
std::vector<std::filesystem::path> manifests_above(const std::filesystem::path& file, const files::View& view);

}  // namespace shadertool::workspace
