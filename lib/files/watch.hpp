#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shadertool::files {

/// Returns once one of `paths` is written, made or removed; at once, if one was written after `since`.
/// It compares stamps rather than ask for events, which also works across renames and on network and container mounts.
void wait_for_change(const std::vector<std::string>& paths, std::filesystem::file_time_type since);

}  // namespace shadertool::files
