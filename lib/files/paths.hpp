#pragma once

#include <filesystem>
#include <string>

namespace shadertool::files {

/// `path` without needless `.` and `..`, and still naming what the system would open: `..` after a link leads to the
/// parent of the link's target.
std::filesystem::path normal_path(const std::filesystem::path& path);

/// Absolute, with the links resolved as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether `path` is `folder` or lies below it. Both are real paths.
bool is_within(const std::filesystem::path& folder, const std::filesystem::path& path);

/// How a file in `folder` has to spell `path`.
std::filesystem::path path_from(const std::filesystem::path& folder, const std::filesystem::path& path);

/// `path` as findings show it: normal, and relative to the working directory.
std::string display_path(const std::filesystem::path& path);

}  // namespace shadertool::files
