#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "files/read_ahead.hpp"
#include "files/view.hpp"

namespace shadertool::files {

/// The text of the user's files, read once and kept until they change. It does not ask whether a file may be read;
/// `Project` does.
class Store {
 public:
  explicit Store(View view = View()) : view_(std::move(view)) {}

  /// Whoever changes it has to see to it that the files in question are forgotten.
  [[nodiscard]] View& view() { return view_; }

  /// `shown` is the path under which findings show the file, and `opened` the one to open, which is no link.
  StoredFile read(const std::string& shown, const std::filesystem::path& opened, size_t limit);

  /// Starts to read these files on another thread, for the calls of `read` that are about to come in the same order.
  void read_ahead(std::vector<std::string> paths, size_t limit);

  void forget(const std::vector<std::string>& paths);
  /// Forgets each file, unless `current` has it with the stamp that it was read with.
  void keep_only(const Stamps& current);

 private:
  View view_;
  std::unordered_map<std::string, StoredFile> entries_;
  std::optional<ReadAhead> ahead_;
};

}  // namespace shadertool::files
