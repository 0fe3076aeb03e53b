#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "files/folder_entry.hpp"
#include "files/io.hpp"

namespace shadertool::files {

class Snapshot;

/// The files as a check sees them: the disk or a snapshot of git's, and above either the texts that are not saved.
class View {
 public:
  View() = default;
  explicit View(std::shared_ptr<Snapshot> snapshot) : snapshot_(std::move(snapshot)) {}

  /// Null for the disk.
  [[nodiscard]] const Snapshot* snapshot() const { return snapshot_.get(); }
  [[nodiscard]] bool is_only_the_disk() const { return !snapshot_ && unsaved_.empty(); }

  /// It stands for the file under any of its names, whether or not that is on disk.
  void set_unsaved(const std::filesystem::path& path, std::string text);
  void drop_unsaved(const std::filesystem::path& path) { unsaved_.erase(real_path(path)); }

  [[nodiscard]] Kind kind_of(const std::filesystem::path& path) const;
  /// As the functions of the same names for the disk.
  [[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path) const;
  [[nodiscard]] Stamp stamp_of(const std::filesystem::path& path) const;
  /// As `read_regular_file`.
  [[nodiscard]] Contents read(const std::filesystem::path& path, size_t limit) const;
  /// In no order. Empty if the folder cannot be listed.
  [[nodiscard]] std::optional<std::vector<FolderEntry>> list(const std::filesystem::path& folder) const;

 private:
  /// Null if the file has no such text.
  [[nodiscard]] const Contents* unsaved_at(const std::filesystem::path& path) const;

  std::shared_ptr<Snapshot> snapshot_;
  /// By real path.
  std::map<std::filesystem::path, Contents> unsaved_;
  Stamp edits_ = 0;
};

}  // namespace shadertool::files
