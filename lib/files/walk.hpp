#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "files/stamp.hpp"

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

/// Follows a link to a folder only if `follows` says so. Lists no folder twice, and prefers a way without a link.
Tree walk(const std::filesystem::path& folder, const std::function<bool(const std::filesystem::path&)>& follows = {});

}  // namespace shadertool::files
