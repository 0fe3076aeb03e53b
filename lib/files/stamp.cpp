#include "files/stamp.hpp"

#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <array>

#include "base/format.hpp"

namespace shadertool::files {

Stamp stamp_of(const std::filesystem::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? stamp_of(status) : 0;
}

Stamp stamp_of(const struct stat& status) {
  // Tools restore the time of the last write, but cannot set that of the last change.
  const std::array<std::int64_t, 6> facts{static_cast<std::int64_t>(status.st_ino),
                                          status.st_size,
                                          status.st_mtim.tv_sec,
                                          status.st_mtim.tv_nsec,
                                          status.st_ctim.tv_sec,
                                          status.st_ctim.tv_nsec};
  return XXH3_64bits(facts.data(), sizeof facts);
}

bool any_changed(const Stamps& stamps) {
  return std::ranges::any_of(stamps, [](const auto& known) { return stamp_of(known.first) != known.second; });
}

std::string size_and_time_of(const std::filesystem::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace shadertool::files
