#include "files/walk.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "files/paths.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

struct Walker {
  const FolderTest& skips;
  const View& view;
  Tree tree;
  std::set<fs::path> listed;
  /// The links to folders that are still to be looked at.
  std::set<fs::path> links;

  void list(const fs::path& folder, const fs::path& real_folder) {
    if (!listed.insert(real_folder).second) return;
    tree.folders[folder] = stamp_of(folder);
    const auto entries = view.list(folder);
    if (!entries) return tree.passed_over.push_back(folder);
    for (const auto& [name, kind, is_link] : *entries) {
      const fs::path path = folder == "." ? fs::path(name) : folder / name;
      if (kind != Kind::folder) {
        tree.files.push_back(path);
      } else if (name.starts_with('.') || (skips && skips(path))) {
        continue;
      } else if (is_link) {
        links.insert(path);
      } else {
        list(path, real_folder / name);
      }
    }
  }
};

}  // namespace

Tree walk(const fs::path& folder, const FolderTest& follows, const FolderTest& skips, const View& view) {
  Walker walker{skips, view};
  walker.list(normal_path(folder), view.real_path(folder));
  while (!walker.links.empty()) {
    const fs::path link = walker.links.extract(walker.links.begin()).value();
    if (follows && follows(link)) {
      walker.list(link, view.real_path(link));
    } else {
      walker.tree.passed_over.push_back(link);
    }
  }
  std::ranges::sort(walker.tree.files);
  std::ranges::sort(walker.tree.passed_over);
  return std::move(walker.tree);
}

bool is_generated_folder(const fs::path& folder) {
  const auto holds = [&](std::string_view mark) { return stamp_of(folder / mark) != 0; };
  return lists_word("node_modules bower_components __pycache__", folder.filename().native()) ||
         std::ranges::any_of(split_words("CMakeCache.txt CACHEDIR.TAG build.ninja pyvenv.cfg .shadertool-outputs"),
                             holds);
}

}  // namespace shadertool::files
