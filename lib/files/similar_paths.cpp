#include "files/similar_paths.hpp"

#include <set>

#include "base/text.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;

SimilarPaths::Listing SimilarPaths::list(const fs::path& folder, const View& view) {
  std::set<std::string> names;
  for (const FolderEntry& entry : view.list(folder / ".").value_or(std::vector<FolderEntry>{}))
    names.insert(entry.name);
  Listing listing;
  std::map<std::string, std::vector<std::string>> stems;
  for (const fs::path name : names) {
    stems[name.extension()].push_back(name.stem());
    listing.name_by_lowercase_stem.try_emplace(lowercase(name.stem().string()), name);
  }
  for (auto& [extension, all] : stems) listing.stems_by_extension.try_emplace(extension, std::move(all));
  return listing;
}

std::optional<std::string> SimilarPaths::nearest_name(const Listing& listing, const fs::path& name) {
  const auto stems = listing.stems_by_extension.find(name.extension());
  if (stems != listing.stems_by_extension.end()) {
    if (const auto stem = stems->second.closest(name.stem().string())) return *stem + name.extension().string();
  }
  const auto same_stem = listing.name_by_lowercase_stem.find(lowercase(name.stem().string()));
  return same_stem != listing.name_by_lowercase_stem.end() ? closest(name.string(), {same_stem->second}) : std::nullopt;
}

std::optional<fs::path> SimilarPaths::nearest(const fs::path& missing, const View& view,
                                              const std::function<bool(const fs::path&)>& may_list) {
  fs::path guess;
  for (const fs::path& part : missing) {
    if (view.kind_of(guess / part) != Kind::absent) {
      guess /= part;
      continue;
    }
    if (!may_list(guess)) return std::nullopt;
    const auto [listing, is_new] = listings_.try_emplace(guess);
    if (is_new) listing->second = list(guess, view);
    const auto name = nearest_name(listing->second, part);
    if (!name) return std::nullopt;
    guess /= *name;
  }
  return guess;
}

}  // namespace shadertool::files
