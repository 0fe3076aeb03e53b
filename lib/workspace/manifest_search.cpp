#include "workspace/manifest_search.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "files/work_tree.hpp"
#include "heuristics/file_kinds.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;
namespace {

/// Each build changes its own folder, so a check that depended on that would never be up to date.
void leave_out_build_folder(const fs::path& folder, files::Stamps& folders) {
  const std::string below = folder / "";
  std::erase_if(folders, [&](const auto& known) { return known.first == folder || known.first.starts_with(below); });
}

/// `known` has the answer for the searched folder, and gains those below it.
bool lies_in_foreign_folder(const fs::path& path, std::map<fs::path, bool>& known) {
  const fs::path folder = path.parent_path();
  if (const auto found = known.find(folder); found != known.end()) return found->second;
  if (known.contains(folder / "") || folder == path) return false;
  return known[folder] = lies_in_foreign_folder(folder, known) ||
                         heuristics::is_third_party_folder(folder.filename().native()) ||
                         files::is_generated_folder(folder) || files::stamp_of(folder / ".git") != 0;
}

}  // namespace

files::Project project_around(files::Store& store, const fs::path& folder, const Options& options) {
  std::vector<fs::path> roots = options.roots;
  for (const FileRef& include_dir : options.settings.include_dirs) roots.push_back(include_dir.path);
  if (const auto& engine = options.settings.engine; engine && engine->path.has_parent_path())
    roots.push_back(engine->path);
  return {store, folder, roots};
}

ManifestSearch find_manifests(const fs::path& folder, const Options& options) {
  files::Store unused(options.view);
  const files::Project project = project_around(unused, folder, options);
  files::Tree tree = files::walk(
      folder, [&](const fs::path& link) { return project.holds(link); }, {}, options.view);
  ManifestSearch search{.folders = std::move(tree.folders)};
  for (const fs::path& file : tree.files) {
    const std::string name = file.filename();
    if (name == manifest_name) search.manifests.push_back(file);
    if (lists_word("CMakeCache.txt CACHEDIR.TAG build.ninja", name) &&
        files::real_path(file.parent_path()) != files::real_path(folder))
      leave_out_build_folder(file.parent_path(), search.folders);
  }
  std::map<fs::path, bool> is_foreign{{files::normal_path(folder), false}, {"", false}};
  for (const fs::path& file : tree.files) {
    if (heuristics::is_named_like_glsl(file.native()) && !file.filename().native().starts_with('.') &&
        !lies_in_foreign_folder(file, is_foreign))
      search.shader_files.push_back(file);
  }
  for (const fs::path& path : tree.passed_over) {
    std::error_code error;
    if (project.holds(path)) {
      search.notices.push_back(fmt::format("cannot list '{}', so no manifest there was checked", path.string()));
    } else if (fs::exists(path / manifest_name, error)) {
      search.notices.push_back(
          fmt::format("'{}' was not checked, since the link leads out of the project; --root adds a folder to it",
                      (path / manifest_name).string()));
    }
  }
  return search;
}

std::vector<fs::path> manifests_above(const fs::path& file, const files::View& view) {
  std::vector<fs::path> manifests;
  const auto look_in = [&](const fs::path& folder) {
    const fs::path path = files::display_path(folder / manifest_name);
    if (view.kind_of(path) == files::Kind::file && !has(manifests, path)) manifests.push_back(path);
  };
  fs::path folder = files::normal_path(fs::absolute(file));
  const auto top = files::git_work_tree(files::real_path(folder.parent_path()));
  while (folder.has_relative_path() && files::real_path(folder) != top) look_in(folder = folder.parent_path());
  look_in(".");
  return manifests;
}

}  // namespace shadertool::workspace
