#pragma once

#include "files/save_events.hpp"
#include "workspace/manifest_search.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::workspace {

/// Tells when a workspace's check would have another outcome. It compares stamps, which also works across renames and
/// on network and container mounts. The system's events only make it look sooner.
class Watch {
 public:
  /// `workspace` must outlive it.
  Watch(Workspace& workspace, Options options);

  /// Checks, and from then on watches the files of that check. If it throws, it watches those of the round before.
  /// `go_on` may add to the check, and to its outcome's inputs.
  const Outcome& check(const std::function<void(Check&)>& go_on = {});

  [[nodiscard]] size_t file_count() const { return inputs_.size(); }

  /// Whether a file has changed, or a manifest has come or gone. If the working folder is replaced by another of
  /// the same name, the process moves into that.
  bool has_changed();
  /// Returns once that is so.
  void wait();

 private:
  Check& check_with_retry();
  /// The manifests below all the folders that the options name, and the stamps of all that they name.
  [[nodiscard]] ManifestSearch search() const;
  /// Searches again if a folder has changed. True if that finds other manifests, or other files named like shaders.
  bool finds_other_manifests();

  Workspace& workspace_;
  Options options_;
  std::filesystem::path working_folder_;
  files::Stamps inputs_;
  ManifestSearch search_;
  files::SaveEvents saves_;
};

}  // namespace shadertool::workspace
