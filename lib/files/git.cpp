#include "files/git.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "base/text.hpp"
#include "files/io.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

/// What the command prints. Empty if it cannot be started.
std::string output_of(std::vector<std::string> command) {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) return "";
  const Descriptor reading(ends[0]);
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t process = 0;
  {
    const Descriptor writing(ends[1]);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, writing.get(), STDOUT_FILENO);
    for (const int stream : {STDIN_FILENO, STDERR_FILENO})
      ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    const int error = ::posix_spawnp(&process, arguments.front(), &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (error != 0) return "";
  }
  std::string output;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = TEMP_FAILURE_RETRY(::read(reading.get(), buffer.data(), buffer.size()))) > 0;)
    output.append(buffer.data(), static_cast<size_t>(count));
  TEMP_FAILURE_RETRY(::waitpid(process, nullptr, 0));
  return output;
}

}  // namespace

std::set<fs::path> ignored_by_git(const fs::path& work_tree) {
  // A repository's own settings could otherwise name a program for git to run.
  const std::string listing = output_of({"git", "-C", work_tree, "-c", "core.fsmonitor=", "ls-files", "-z", "--others",
                                         "--ignored", "--exclude-standard", "--directory"});
  std::set<fs::path> ignored;
  for (const std::string_view path : split(listing, '\0')) {
    if (!path.empty()) ignored.insert(work_tree / path.substr(0, path.find_last_not_of('/') + 1));
  }
  return ignored;
}

}  // namespace shadertool::files
