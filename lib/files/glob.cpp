#include "files/glob.hpp"

#include <fnmatch.h>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/stamp.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;

Glob::Glob(const fs::path& pattern) {
  for (const fs::path& part : pattern) {
    const std::string& name = part.native();
    if (parts_.empty() && (name.find_first_of("*?[{") == std::string::npos || stamp_of(base_ / part) != 0)) {
      base_ /= part;
    } else if (!name.empty() && name != ".") {
      // People write `**.cpp` for `**/*.cpp`.
      if (name.starts_with("**") && name != "**") parts_.emplace_back("**");
      parts_.push_back(contains(name, "{") ? replace_all(replace_all(replace_all(name, "{", "@("), "}", ")"), ",", "|")
                                           : name);
    }
  }
  base_ = normal_path(base_ / ".");
  if (!base_.has_filename() && base_.has_relative_path()) base_ = base_.parent_path();
}

bool Glob::covers(const fs::path& path) const {
  const fs::path below = path.lexically_relative(base_);
  return below == "." || (!below.empty() && *below.begin() != ".." && matches(path));
}

bool Glob::reaches(const fs::path& path, bool may_go_on) const {
  const std::string_view below =
      std::string_view(path.native()).substr(base_ == "." ? 0 : (base_ / "").native().size());
  // For each count of the pattern's parts, whether they match the names so far.
  std::vector<bool> matched(parts_.size() + 1);
  matched[0] = true;
  for (const std::string_view name : split(below, '/')) {
    if (matched.back()) return true;
    std::vector<bool> next(matched.size());
    for (size_t i = 0; i < parts_.size(); ++i) {
      if (!matched[i]) continue;
      if (parts_[i] == "**") {
        next[i] = matched[i + 1] = true;
      } else if (::fnmatch(parts_[i].c_str(), std::string(name).c_str(), FNM_EXTMATCH | FNM_PERIOD) == 0) {
        next[i + 1] = true;
      }
    }
    if (matched.back()) return true;
    matched = std::move(next);
  }
  return matched.back() || (may_go_on && has(matched, true));
}

}  // namespace shadertool::files
