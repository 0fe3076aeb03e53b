#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "base/suggest.hpp"
#include "files/view.hpp"

namespace shadertool::files {

/// Finds what a path that leads nowhere was meant to be. It lists each folder once.
class SimilarPaths {
 public:
  /// Takes the nearest name at each step of the path, so that a misspelt folder is found too.
  std::optional<std::filesystem::path> nearest(const std::filesystem::path& missing, const View& view,
                                               const std::function<bool(const std::filesystem::path&)>& may_list);

 private:
  struct Listing {
    /// Most files of a folder share an extension, so likeness there counts for nothing.
    std::map<std::string, Suggester> stems_by_extension;
    std::map<std::string, std::string> name_by_lowercase_stem;
  };

  static Listing list(const std::filesystem::path& folder, const View& view);
  static std::optional<std::string> nearest_name(const Listing& listing, const std::filesystem::path& name);

  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace shadertool::files
