#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace shadertool::cache {

/// Bytes on disk, by a key from `hash_of`. It never fails: whatever is damaged, missing or read-only only costs time.
/// Any number of processes may share a folder.
class Cache {
 public:
  static constexpr size_t default_capacity = size_t{256} << 20U;

  /// Without a folder it holds nothing.
  explicit Cache(std::optional<std::filesystem::path> folder, size_t capacity = default_capacity);
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  ~Cache() { trim(); }

  [[nodiscard]] bool is_on() const { return folder_.has_value(); }
  /// Several threads may call this at once.
  [[nodiscard]] std::optional<std::string> load(const std::string& key) const;
  void store(const std::string& key, std::string_view bytes);
  /// Removes the oldest entries wherever it has grown past its capacity.
  void trim();

 private:
  [[nodiscard]] std::filesystem::path path_of(const std::string& key) const;

  std::optional<std::filesystem::path> folder_;
  size_t capacity_;
  std::set<std::filesystem::path> grown_;
  bool writable_ = true;
};

}  // namespace shadertool::cache
