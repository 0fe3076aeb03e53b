#include "files/store.hpp"

namespace shadertool::files {

StoredFile Store::read(const std::string& shown, const std::filesystem::path& opened, size_t limit) {
  const auto fits = [&](const StoredFile& stored) { return stored.file && stored.file->text().size() <= limit; };
  if (const auto known = entries_.find(shown); known != entries_.end() && fits(known->second)) return known->second;
  StoredFile stored = ahead_ ? ahead_->take(shown) : StoredFile{};
  if (!fits(stored)) stored = StoredFile::of(shown, view_.read(opened, limit));
  if (stored.file) entries_[shown] = stored;
  return stored;
}

void Store::read_ahead(std::vector<std::string> paths, size_t limit) {
  constexpr size_t fewest_worth_a_thread = 64;
  std::erase_if(paths, [&](const std::string& path) { return entries_.contains(path); });
  if (paths.size() >= fewest_worth_a_thread && view_.is_only_the_disk()) ahead_.emplace(std::move(paths), limit);
}

void Store::forget(const std::vector<std::string>& paths) {
  ahead_.reset();
  for (const std::string& path : paths) entries_.erase(path);
}

void Store::keep_only(const Stamps& current) {
  ahead_.reset();
  std::erase_if(entries_, [&](const auto& entry) {
    const auto now = current.find(entry.first);
    return now == current.end() || now->second != entry.second.stamp;
  });
}

}  // namespace shadertool::files
