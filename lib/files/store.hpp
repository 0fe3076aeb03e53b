#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "files/read_ahead.hpp"

namespace shadertool::files {

/// The text of the user's files, read once and kept until they change. It does not ask whether a file may be read;
/// `Project` does.
class Store {
 public:
  /// `shown` is the path under which findings show the file, and `opened` the one to open, which is no link.
  StoredFile read(const std::string& shown, const std::filesystem::path& opened, size_t limit);

  /// Starts to read these files on another thread, for the calls of `read` that are about to come in the same order.
  void read_ahead(std::vector<std::string> paths, size_t limit);

  /// Forgets each file, unless `current` has it with the stamp that it was read with.
  void keep_only(const Stamps& current);

 private:
  std::unordered_map<std::string, StoredFile> entries_;
  std::optional<ReadAhead> ahead_;
};

}  // namespace shadertool::files
