#pragma once

#include <filesystem>
#include <optional>

namespace shadertool::files {

/// The git work tree around a folder, given by its real path. A submodule counts as part of its superproject.
std::optional<std::filesystem::path> git_work_tree(const std::filesystem::path& folder);

}  // namespace shadertool::files
