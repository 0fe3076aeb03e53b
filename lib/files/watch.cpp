#include "files/watch.hpp"

#include <algorithm>
#include <thread>

#include "files/io.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

std::vector<std::string> stamps_of(const std::vector<std::string>& paths) {
  std::vector<std::string> stamps(paths.size());
  std::ranges::transform(paths, stamps.begin(), [](const std::string& path) { return stamp_of(path); });
  return stamps;
}

}  // namespace

void wait_for_change(const std::vector<std::string>& paths, fs::file_time_type since) {
  constexpr std::chrono::milliseconds interval{100};
  const std::vector<std::string> before = stamps_of(paths);
  const auto is_newer = [&](const std::string& path) {
    std::error_code absent;
    const auto written = fs::last_write_time(path, absent);
    return !absent && written > since && written <= fs::file_time_type::clock::now();
  };
  if (std::ranges::any_of(paths, is_newer)) return;
  while (stamps_of(paths) == before) std::this_thread::sleep_for(interval);
  // Lets a save of several files finish.
  std::this_thread::sleep_for(interval / 2);
}

}  // namespace shadertool::files
