#pragma once

#include "files/glob.hpp"
#include "files/paths.hpp"
#include "files/project.hpp"
#include "outcome/outcome.hpp"

namespace shadertool::workspace {

/// Finds the files that are named like shaders, and that no manifest reads or ignores.
class UnlistedFiles {
 public:
  /// `project` must outlive it.
  void add(const std::filesystem::path& file, files::Project& project) {
    candidates_.emplace_back(files::display_path(file), &project);
  }
  void ignore(const std::filesystem::path& pattern) { ignored_.emplace_back(files::display_path(pattern)); }
  /// `path` is as findings show it.
  [[nodiscard]] bool ignores(const std::string& path) const;
  [[nodiscard]] bool empty() const { return candidates_.empty(); }

  /// `outcome` has its inputs.
  [[nodiscard]] Findings check(const Outcome& outcome) const;

 private:
  std::vector<std::pair<std::string, files::Project*>> candidates_;
  std::vector<files::Glob> ignored_;
};

}  // namespace shadertool::workspace
