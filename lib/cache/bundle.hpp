#pragma once

#include <deque>
#include <unordered_map>
#include <vector>

#include "cache/cache.hpp"

namespace shadertool::cache {

/// The cache as one run sees it. Opening a file for each program would take a third of a cached run, so the entries
/// that a run uses are also stored together, for the next run of the same name.
class Bundle {
 public:
  /// `cache` must outlive it.
  Bundle(Cache& cache, std::string name);

  /// The bytes last as long as this.
  std::optional<std::string_view> load(const std::string& key);
  void store(const std::string& key, std::string bytes);
  /// Stores what was used together, if enough of it was not together before.
  void save();

 private:
  [[nodiscard]] std::string key_of_part(size_t number) const;
  std::string_view add(const std::string& key, std::string bytes);

  Cache& cache_;
  std::string name_;
  std::deque<std::string> buffers_;
  std::unordered_map<std::string_view, std::string_view> bundled_;
  std::vector<std::pair<std::string_view, std::string_view>> used_;
  size_t unbundled_ = 0;
};

}  // namespace shadertool::cache
