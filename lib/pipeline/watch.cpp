#include "pipeline/watch.hpp"

#include <cstdlib>
#include <thread>

namespace shadertool::pipeline {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds shortest_interval{100};
/// In a huge tree, the interval grows so that watching takes only a share of a core.
constexpr int rest_per_look = 10;

/// As the shell has it, with its links, since one of those may be what gets replaced.
fs::path named_working_folder() {
  const char* named = std::getenv("PWD");
  std::error_code error;
  const bool is_right = named != nullptr && fs::path(named).is_absolute() && fs::equivalent(named, ".", error);
  return is_right ? named : fs::current_path();
}

}  // namespace

Watch::Watch(const Options& options) : options_(options), working_folder_(named_working_folder()) {}

ManifestSearch Watch::search() const {
  ManifestSearch all;
  for (const fs::path& path : options_.paths) {
    all.folders[path] = files::stamp_of(path);
    std::error_code error;
    if (fs::is_directory(path, error)) {
      ManifestSearch below = find_manifests(path, options_);
      append(all.manifests, std::move(below.manifests));
      all.folders.merge(below.folders);
    } else if (!error) {
      all.manifests.push_back(path);
    }
  }
  return all;
}

void Watch::begin_round() {
  for (auto& [path, stamp] : inputs_) stamp = files::stamp_of(path);
  search_ = search();
}

bool Watch::has_changed() {
  std::error_code error;
  if (!fs::equivalent(working_folder_, ".", error)) {
    fs::current_path(working_folder_, error);
    if (!error) return true;
  }
  // A working folder that is deleted leads nowhere until there is a new one.
  if (fs::current_path(error).empty()) return false;
  if (files::any_changed(inputs_)) return true;
  if (!files::any_changed(search_.folders)) return false;
  const std::vector<fs::path> before = std::move(search_.manifests);
  try {
    search_ = search();
  } catch (const fs::filesystem_error&) {
    return true;
  }
  return search_.manifests != before;
}

void Watch::wait() {
  using Clock = std::chrono::steady_clock;
  for (Clock::time_point start = Clock::now(); !has_changed(); start = Clock::now()) {
    const Clock::duration look = std::min<Clock::duration>(Clock::now() - start, shortest_interval);
    std::this_thread::sleep_for(std::max<Clock::duration>(shortest_interval, rest_per_look * look));
  }
  // Lets a save of several files finish.
  std::this_thread::sleep_for(shortest_interval / 2);
}

}  // namespace shadertool::pipeline
