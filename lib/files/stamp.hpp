#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

struct stat;

namespace shadertool::files {

/// Changes whenever a file or folder is written, replaced, made or removed.
using Stamp = std::uint64_t;

/// Zero if nothing is there.
Stamp stamp_of(const std::filesystem::path& path);
Stamp stamp_of(const struct stat& status);

/// Paths, each with its stamp from just before it was read.
using Stamps = std::map<std::string, Stamp>;

bool any_changed(const Stamps& stamps);

/// Tells versions of an installed file apart. Unlike a stamp, it is the same in each container made from one image.
std::string size_and_time_of(const std::filesystem::path& path);

}  // namespace shadertool::files
