#pragma once

#include <set>

#include "files/view.hpp"

namespace shadertool::editor {

/// Knows which manifests an editor's session is about.
class ManifestFinder {
 public:
  /// `named` are taken wherever they are.
  ManifestFinder(std::vector<std::filesystem::path> folders, std::vector<std::filesystem::path> named);

  /// Those below the folders, outside build folders; those above the open files; and the open files that are manifests
  /// under another name. Sorted. It searches the folders again only if one has changed.
  std::vector<std::filesystem::path> find(const std::vector<std::filesystem::path>& open_files,
                                          const files::View& view);

 private:
  void search();

  std::vector<std::filesystem::path> folders_;
  std::vector<std::filesystem::path> named_;
  std::vector<std::filesystem::path> below_;
  files::Stamps searched_;
  /// They stay manifests while a fault hides what they are.
  std::set<std::filesystem::path> recognized_;
};

}  // namespace shadertool::editor
