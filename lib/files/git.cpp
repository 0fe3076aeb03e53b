#include "files/git.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/work_tree.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

std::vector<char*> environment_for_git(bool takes_hook_variables) {
  std::vector<char*> kept;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view text = *variable;
    if (takes_hook_variables || !lists_word("GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_COMMON_DIR GIT_OBJECT_DIRECTORY",
                                            text.substr(0, text.find('='))))
      kept.push_back(*variable);
  }
  kept.push_back(nullptr);
  return kept;
}

std::string written_to(const Descriptor& file) {
  ::lseek(file.get(), 0, SEEK_SET);
  return read_all(file.get(), SIZE_MAX).bytes;
}

}  // namespace

Git::Git(fs::path work_tree)
    : work_tree_(std::move(work_tree)), takes_hook_variables_(nearest_work_tree(fs::current_path()) == work_tree_) {}

std::string Git::output_of(const std::vector<std::string>& arguments) const {
  // A repository's own settings could otherwise name a program for git to run.
  std::vector<std::string> command{"git", "-C", work_tree_, "-c", "core.fsmonitor="};
  append(command, arguments);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });

  const Descriptor output(::memfd_create("output", MFD_CLOEXEC));
  const Descriptor complaint(::memfd_create("complaint", MFD_CLOEXEC));
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, complaint.get(), STDERR_FILENO);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  pid_t process = 0;
  const int error = ::posix_spawnp(&process, "git", &actions, nullptr, words.data(),
                                   environment_for_git(takes_hook_variables_).data());
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run git");
  int status = 0;
  TEMP_FAILURE_RETRY(::waitpid(process, &status, 0));
  if (status == 0) return written_to(output);
  const std::string said = written_to(complaint);
  throw std::runtime_error(fmt::format("'git {}' fails in '{}': {}", arguments.front(), work_tree_.string(),
                                       fmt::join(split_words(said), " ")));
}

std::set<fs::path> Git::ignored() const {
  std::string listing;
  try {
    listing = output_of({"ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"});
  } catch (const std::runtime_error&) {
    return {};
  }
  std::set<fs::path> paths;
  for (const std::string_view path : split(listing, '\0')) {
    if (!path.empty()) paths.insert(work_tree_ / path.substr(0, path.find_last_not_of('/') + 1));
  }
  return paths;
}

bool lies_in(const std::set<fs::path>& paths, fs::path path) {
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (paths.contains(path)) return true;
  }
  return false;
}

}  // namespace shadertool::files
