#pragma once

#include <deque>
#include <optional>
#include <unordered_map>

#include "files/folder_entry.hpp"
#include "files/git.hpp"
#include "files/io.hpp"

namespace shadertool::files {

/// A work tree as git's index or a commit has it, with its submodules. What git ignores, and all outside the tree, is
/// as on disk, since no commit has it. Files that are the same on disk are read there. All throw if git fails.
class Snapshot {
 public:
  /// Both are of the work tree that holds `paths`. `revision` may end in `...`, for where `HEAD` branched off from it.
  static std::shared_ptr<Snapshot> of_index(const std::vector<std::filesystem::path>& paths);
  static std::shared_ptr<Snapshot> of_revision(const std::vector<std::filesystem::path>& paths,
                                               const std::string& revision);

  /// Without a commit, it is the index.
  Snapshot(Git git, std::string commit);

  /// Empty for the index.
  [[nodiscard]] const std::string& commit() const { return commit_; }
  /// "git's index", "commit 1a2b3c4".
  [[nodiscard]] std::string title() const;
  /// The ignored files that were read, by their real paths.
  [[nodiscard]] const std::set<std::filesystem::path>& ignored_reads() const { return ignored_reads_; }

  /// As those of `View`.
  std::filesystem::path real_path(const std::filesystem::path& path);
  Contents read(const std::filesystem::path& path, size_t limit);
  /// Empty where the disk counts.
  std::optional<Kind> kind_of(const std::filesystem::path& path);
  /// `on_disk` is what the disk has in that folder. The kind of a link is left to the caller.
  std::vector<FolderEntry> list(const std::filesystem::path& folder, std::vector<FolderEntry> on_disk);

 private:
  struct Repository {
    Git git;
    std::optional<std::set<std::filesystem::path>> ignored;
  };

  struct Entry {
    enum class Mode : std::uint8_t { folder, file, link, submodule };

    Mode mode = Mode::folder;
    std::string object;
    const Git* git = nullptr;
    bool is_on_disk = false;
    std::vector<std::string> children;
    /// Of a link, once it is read.
    std::optional<std::string> target;
  };

  void add_repository(Git own, const std::string& commit);
  Entry& add_entry(const std::string& path, const std::string& root);
  /// Null if git has no such entry. It lists a submodule on first use.
  Entry* find(const std::filesystem::path& real);
  /// For a path that git does not list.
  bool takes_from_disk(const std::filesystem::path& real);
  std::optional<std::filesystem::path> link_target(const std::filesystem::path& real);
  std::filesystem::path follow(std::filesystem::path real, const std::filesystem::path& steps, int& links_left);

  std::string commit_;
  std::filesystem::path working_folder_ = std::filesystem::current_path();
  /// Each stands behind the one that holds it.
  std::deque<Repository> repositories_;
  /// By real path.
  std::unordered_map<std::string, Entry> entries_;
  std::set<std::filesystem::path> ignored_reads_;
};

}  // namespace shadertool::files
