#include "editor/manifest_finder.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "workspace/manifest_search.hpp"

namespace shadertool::editor {
namespace fs = std::filesystem;
namespace {

bool looks_like_manifest(const fs::path& path, const files::View& view) {
  if (extension_of(path.native()) != ".xml") return false;
  const std::string text = view.read(path, limits::manifest_bytes).bytes;
  return contains(text, "<shaders") && (contains(text, "_shader>") || contains(text, "shaders.xsd"));
}

}  // namespace

ManifestFinder::ManifestFinder(std::vector<fs::path> folders, std::vector<fs::path> named)
    : folders_(std::move(folders)), named_(std::move(named)) {
  search();
}

void ManifestFinder::search() {
  below_.clear();
  searched_.clear();
  for (const fs::path& folder : folders_) {
    files::Tree tree = files::walk(folder, {}, files::is_generated_folder);
    std::erase_if(tree.files, [](const fs::path& file) { return file.filename() != workspace::manifest_name; });
    append(below_, std::move(tree.files));
    searched_.merge(tree.folders);
  }
}

std::vector<fs::path> ManifestFinder::find(const std::vector<fs::path>& open_files, const files::View& view) {
  if (files::any_changed(searched_)) search();
  std::vector<fs::path> manifests = below_;
  append(manifests, named_);
  for (const fs::path& file : open_files) {
    append(manifests, workspace::manifests_above(file, view));
    if (!recognized_.contains(file) && looks_like_manifest(file, view)) recognized_.insert(file);
  }
  manifests.insert(manifests.end(), recognized_.begin(), recognized_.end());
  std::erase_if(manifests, [&](const fs::path& path) { return view.kind_of(path) != files::Kind::file; });
  for (fs::path& path : manifests) path = files::display_path(path);
  sort_distinct(manifests);
  return manifests;
}

}  // namespace shadertool::editor
