#include "workspace/watch.hpp"

#include <cstdlib>

#include "base/ranges.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;
namespace {

constexpr std::chrono::milliseconds shortest_interval{100};
/// In a huge tree, the interval grows so that watching takes only a share of a core.
constexpr int rest_per_look = 10;
/// The files of one save follow each other more closely than this.
constexpr std::chrono::milliseconds pause_after_a_save{2};

/// As the shell has it, with its links, since one of those may be what gets replaced.
fs::path named_working_folder() {
  const char* named = std::getenv("PWD");
  std::error_code error;
  const bool is_right = named != nullptr && fs::path(named).is_absolute() && fs::equivalent(named, ".", error);
  return is_right ? named : fs::current_path();
}

}  // namespace

Watch::Watch(Workspace& workspace, Options options)
    : workspace_(workspace), options_(std::move(options)), working_folder_(named_working_folder()), search_(search()) {}

ManifestSearch Watch::search() const {
  ManifestSearch all;
  for (const fs::path& path : options_.paths) {
    all.folders[path] = files::stamp_of(path);
    std::error_code error;
    if (fs::is_directory(path, error)) {
      ManifestSearch below = find_manifests(path, options_);
      append(all.manifests, std::move(below.manifests));
      append(all.shader_files, std::move(below.shader_files));
      append(all.notices, std::move(below.notices));
      all.folders.merge(below.folders);
    } else if (!error) {
      all.manifests.push_back(path);
    }
  }
  return all;
}

const Outcome& Watch::check(const std::function<void(Check&)>& go_on) {
  Check& check = check_with_retry();
  inputs_ = check.outcome().inputs;
  if (!go_on) return check.outcome();
  go_on(check);
  inputs_.insert(check.outcome().inputs.begin(), check.outcome().inputs.end());
  return check.outcome();
}

Check& Watch::check_with_retry() {
  finds_other_manifests();
  try {
    return workspace_.check();
  } catch (const std::runtime_error&) {
    // If it fails again, what changes from here on counts for the next round.
    for (auto& [path, stamp] : inputs_) stamp = files::stamp_of(path);
    return workspace_.check();
  }
}

bool Watch::finds_other_manifests() {
  if (!files::any_changed(search_.folders)) return false;
  const ManifestSearch before = std::exchange(search_, search());
  const bool differs = search_.manifests != before.manifests || search_.shader_files != before.shader_files;
  if (differs || search_.notices != before.notices || search_.folders.size() != before.folders.size())
    workspace_.forget_inputs();
  return differs;
}

bool Watch::has_changed() {
  std::error_code error;
  if (!fs::equivalent(working_folder_, ".", error)) {
    fs::current_path(working_folder_, error);
    workspace_.forget_inputs();
    if (!error) return true;
  }
  // A working folder that is deleted leads nowhere until there is a new one.
  if (fs::current_path(error).empty()) return false;
  try {
    return files::any_changed(inputs_) || workspace_.has_moved_folder() || finds_other_manifests();
  } catch (const fs::filesystem_error&) {
    return true;
  }
}

void Watch::wait() {
  using Clock = std::chrono::steady_clock;
  saves_.listen_around(inputs_);
  bool was_saved = false;
  for (Clock::time_point start = Clock::now(); !has_changed(); start = Clock::now()) {
    const Clock::duration look = std::min<Clock::duration>(Clock::now() - start, shortest_interval);
    was_saved = saves_.wait(std::max<Clock::duration>(shortest_interval, rest_per_look * look));
  }
  // Without an event, the file may still be open, or be about to come back under its name.
  if (!was_saved) saves_.wait(shortest_interval / 2);
  const Clock::time_point latest = Clock::now() + shortest_interval;
  while (Clock::now() < latest && saves_.wait(pause_after_a_save)) {
  }
}

}  // namespace shadertool::workspace
