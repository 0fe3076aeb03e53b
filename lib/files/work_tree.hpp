#pragma once

#include <filesystem>
#include <optional>

namespace shadertool::files {

/// The innermost git work tree around a folder, given by its real path.
std::optional<std::filesystem::path> nearest_work_tree(std::filesystem::path folder);

/// The same, but a submodule counts as part of its superproject.
std::optional<std::filesystem::path> git_work_tree(const std::filesystem::path& folder);

}  // namespace shadertool::files
