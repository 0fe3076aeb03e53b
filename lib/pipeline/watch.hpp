#pragma once

#include "model/outcome.hpp"
#include "pipeline/manifest_search.hpp"

namespace shadertool::pipeline {

/// Tells when a validation would have another outcome. It compares stamps rather than ask for events, which also works
/// across renames and on network and container mounts.
class Watch {
 public:
  /// `options` must outlive it.
  explicit Watch(const Options& options);

  /// Call it before each validation, so that what changes during that counts.
  void begin_round();
  /// Call it after one that had an outcome. After any other, the files of the round before are watched.
  void add(const Outcome& outcome) { inputs_ = outcome.inputs; }

  [[nodiscard]] size_t file_count() const { return inputs_.size(); }

  /// Whether a file has changed, or a manifest has come or gone. If the working folder is replaced by another of
  /// the same name, the process moves into that.
  bool has_changed();
  /// Returns once that is so.
  void wait();

 private:
  /// The manifests below all the folders that the options name, and the stamps of all that they name.
  [[nodiscard]] ManifestSearch search() const;

  const Options& options_;
  std::filesystem::path working_folder_;
  files::Stamps inputs_;
  ManifestSearch search_;
};

}  // namespace shadertool::pipeline
