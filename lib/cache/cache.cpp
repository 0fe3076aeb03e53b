#include "cache/cache.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "files/io.hpp"

namespace shadertool::cache {
namespace fs = std::filesystem;
namespace {

constexpr size_t key_length = 32;
/// Entries spread over folders by the first two digits of their key. Each gets an equal share of the capacity, so
/// trimming never has to look at the whole cache.
constexpr size_t folder_count = 256;
constexpr size_t disk_block = 4096;

bool is_key(const std::string& name) {
  return name.size() == key_length && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// An entry is a checksum of its key and its bytes, and then the bytes.
std::optional<std::string> read_entry(const fs::path& path, const std::string& key) {
  const std::string entry = files::read_regular_file(path, Cache::default_capacity).bytes;
  if (entry.size() < key_length) return std::nullopt;
  std::string bytes = entry.substr(key_length);
  return entry.starts_with(hash_of({key, bytes})) ? std::optional(std::move(bytes)) : std::nullopt;
}

void trim_folder(const fs::path& folder, size_t capacity) {
  struct Entry {
    fs::file_time_type written;
    size_t size;
    fs::path path;
  };
  std::vector<Entry> entries;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end; file.increment(error)) {
    std::error_code gone;
    const Entry entry{file->last_write_time(gone), (file->file_size(gone) / disk_block + 1) * disk_block, file->path()};
    if (!gone && is_key(file->path().filename())) entries.push_back(entry);
  }
  std::ranges::sort(entries, std::greater{}, &Entry::written);
  size_t total = 0;
  for (const Entry& entry : entries) {
    // Other tools name their files by hashes too, and --cache-dir may be theirs.
    if ((total += entry.size) > capacity && read_entry(entry.path, entry.path.filename()))
      fs::remove(entry.path, error);
  }
}

}  // namespace

Cache::Cache(std::optional<fs::path> folder, size_t capacity) : folder_(std::move(folder)), capacity_(capacity) {}

void Cache::trim() {
  for (const fs::path& folder : std::exchange(grown_, {})) trim_folder(folder, capacity_ / folder_count);
}

fs::path Cache::path_of(const std::string& key) const {
  return fmt::format("{}/{}/{}", folder_->native(), key.substr(0, 2), key);
}

std::optional<std::string> Cache::load(const std::string& key) const {
  return folder_ ? read_entry(path_of(key), key) : std::nullopt;
}

void Cache::store(const std::string& key, std::string_view bytes) {
  if (!folder_ || !writable_) return;
  const fs::path path = path_of(key);
  try {
    files::replace_file(path, hash_of({key, bytes}).append(bytes));
    grown_.insert(path.parent_path());
  } catch (const std::system_error& failure) {
    writable_ = failure.code() != std::errc::permission_denied && failure.code() != std::errc::read_only_file_system;
  }
}

}  // namespace shadertool::cache
