#include "workspace/manifest_search.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view manifest_name = "shaders.xml";

/// Each build changes its own folder, so a check that depended on that would never be up to date.
void leave_out_build_folder(const fs::path& folder, files::Stamps& folders) {
  const std::string below = folder / "";
  std::erase_if(folders, [&](const auto& known) { return known.first == folder || known.first.starts_with(below); });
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
  files::Store unused;
  const files::Project project = project_around(unused, folder, options);
  files::Tree tree = files::walk(folder, [&](const fs::path& link) { return project.holds(link); });
  ManifestSearch search{.folders = std::move(tree.folders)};
  for (const fs::path& file : tree.files) {
    const std::string name = file.filename();
    if (name == manifest_name) search.manifests.push_back(file);
    if (lists_word("CMakeCache.txt CACHEDIR.TAG build.ninja", name) &&
        files::real_path(file.parent_path()) != files::real_path(folder))
      leave_out_build_folder(file.parent_path(), search.folders);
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

}  // namespace shadertool::workspace
