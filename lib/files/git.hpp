#pragma once

#include <filesystem>
#include <set>

namespace shadertool::files {

/// The files and folders that git ignores in a work tree, by their absolute paths. None where git cannot be run.
std::set<std::filesystem::path> ignored_by_git(const std::filesystem::path& work_tree);

}  // namespace shadertool::files
