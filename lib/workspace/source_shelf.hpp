#pragma once

#include <span>
#include <unordered_map>

#include "application/source.hpp"
#include "cache/cache.hpp"
#include "files/stamp.hpp"

namespace shadertool::workspace {

/// The facts of the application's files. Each file is read once for as long as it stays the same, and not at all if
/// the cache has it.
class SourceShelf {
 public:
  /// `cache` must outlive it.
  SourceShelf(cache::Cache& cache, size_t threads) : cache_(cache), threads_(threads) {}

  /// One for each file. They last until it is given another text under the same path, or told to forget.
  application::Sources read(std::span<const FilePtr> files);

  /// Forgets all other files.
  void keep_only(const files::Stamps& paths);

 private:
  struct Entry {
    /// As it is on disk. The source has it in UTF-8.
    FilePtr raw;
    application::Source source;
  };

  /// Files that share a cache entry, since one for each file would cost more than it saves.
  struct Batch {
    std::vector<application::Source*> sources;
    size_t bytes = 0;
    /// The entry to store, if there was none.
    std::string key;
    std::string encoded;
  };

  void fill(Batch& batch) const;

  cache::Cache& cache_;
  size_t threads_;
  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace shadertool::workspace
