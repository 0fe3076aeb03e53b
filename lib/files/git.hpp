#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace shadertool::files {

/// Runs git in one work tree.
class Git {
 public:
  /// `work_tree` is a real path.
  explicit Git(std::filesystem::path work_tree);

  [[nodiscard]] const std::filesystem::path& work_tree() const { return work_tree_; }

  /// What the command prints. Throws, with git's own complaint, if it fails.
  [[nodiscard]] std::string output_of(const std::vector<std::string>& arguments) const;

  /// The files and folders that git ignores, by their absolute paths. None where git cannot be run.
  [[nodiscard]] std::set<std::filesystem::path> ignored() const;

 private:
  std::filesystem::path work_tree_;
  /// The variables with which git tells a hook its repository and its index hold only for the working folder's tree.
  bool takes_hook_variables_;
};

/// Whether `path`, or a folder above it, is among `paths`.
bool lies_in(const std::set<std::filesystem::path>& paths, std::filesystem::path path);

}  // namespace shadertool::files
