#include "files/save_events.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <set>

namespace shadertool::files {

SaveEvents::SaveEvents() : events_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

void SaveEvents::listen_around(const Stamps& paths) {
  std::set<std::string> folders;
  for (const auto& entry : paths) folders.insert(entry.first.substr(0, entry.first.rfind('/') + 1) + ".");
  for (const std::string& folder : folders)
    ::inotify_add_watch(events_.get(), folder.c_str(), IN_CLOSE_WRITE | IN_MOVED_TO);
}

bool SaveEvents::wait(std::chrono::nanoseconds time) {
  pollfd request{events_.get(), POLLIN, 0};
  if (::poll(&request, 1, static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(time).count())) <= 0)
    return false;
  std::array<char, 4096> unread{};
  while (::read(events_.get(), unread.data(), unread.size()) > 0) {
  }
  return true;
}

}  // namespace shadertool::files
