#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "files/view.hpp"

namespace shadertool::files {

/// What lies below a folder, hidden folders aside.
struct Tree {
  /// Sorted.
  std::vector<std::filesystem::path> files;
  /// Those that were listed, the first one included.
  Stamps folders;
  /// Those that could not be listed, and the links to folders that were not followed. Sorted.
  std::vector<std::filesystem::path> passed_over;
};

using FolderTest = std::function<bool(const std::filesystem::path&)>;

/// Follows a link to a folder only if `follows` says so, and leaves out the folders below `folder` that `skips` names.
/// Lists no folder twice, and prefers a way without a link.
Tree walk(const std::filesystem::path& folder, const FolderTest& follows = {}, const FolderTest& skips = {},
          const View& view = View());

/// Whether it holds what a build, a package manager or this tool has put there.
bool is_generated_folder(const std::filesystem::path& folder);

}  // namespace shadertool::files
