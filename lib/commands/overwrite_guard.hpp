#pragma once

#include <filesystem>
#include <set>

#include "outcome/outcome.hpp"

namespace shadertool::commands {

/// Keeps a command from writing over a file that the run read, or that its manifests name.
class OverwriteGuard {
 public:
  explicit OverwriteGuard(const Outcome& outcome);

  /// Throws `Refusal`. `what` names the output, as in "the report".
  void check(const std::filesystem::path& path, std::string_view what) const;

 private:
  std::set<std::filesystem::path> real_paths_;
};

}  // namespace shadertool::commands
