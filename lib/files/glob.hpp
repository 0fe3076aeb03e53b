#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace shadertool::files {

/// A path whose parts may have `*`, `?`, `[a-z]` and `{a,b}`, or be `**` for any number of folders. A folder that it
/// matches stands for all below it. A name that exists is taken as it is, whatever signs it has.
class Glob {
 public:
  explicit Glob(const std::filesystem::path& pattern);

  /// Its leading parts without wildcards.
  [[nodiscard]] const std::filesystem::path& base() const { return base_; }
  [[nodiscard]] bool has_wildcards() const { return !parts_.empty(); }
  /// `path` starts with `base`, unless that is ".".
  [[nodiscard]] bool matches(const std::filesystem::path& path) const { return reaches(path, false); }
  /// The same for any path that is spelt from the same folder as the pattern.
  [[nodiscard]] bool covers(const std::filesystem::path& path) const;
  /// Whether anything below that folder can match.
  [[nodiscard]] bool leads_into(const std::filesystem::path& folder) const { return reaches(folder, true); }

 private:
  [[nodiscard]] bool reaches(const std::filesystem::path& path, bool may_go_on) const;

  std::filesystem::path base_;
  std::vector<std::string> parts_;
};

}  // namespace shadertool::files
