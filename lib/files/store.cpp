#include "files/store.hpp"

#include "files/uninterrupted.hpp"

namespace shadertool::files {
namespace {

Store::Entry read_entry(const std::string& shown, const std::filesystem::path& opened, size_t limit) {
  Contents contents = read_regular_file(opened, limit);
  if (contents.error) return {nullptr, contents.error, contents.stamp};
  return {std::make_shared<SourceFile>(shown, std::move(contents.bytes)), {}, contents.stamp};
}

}  // namespace

Store::Entry Store::read(const std::string& shown, const std::filesystem::path& opened, size_t limit) {
  // Reading the file again is quicker than sleeping until the other thread has it.
  if (auto coming = coming_.extract(shown);
      coming && coming.mapped().wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
    if (Entry entry = coming.mapped().get(); entry.file) entries_[shown] = std::move(entry);
  }
  const auto known = entries_.find(shown);
  if (known != entries_.end() && known->second.file->text().size() <= limit) return known->second;
  Entry entry = read_entry(shown, opened, limit);
  if (entry.file) entries_[shown] = entry;
  return entry;
}

void Store::read_ahead(std::vector<std::string> paths, size_t limit) {
  constexpr size_t fewest_worth_a_thread = 64;
  if (paths.size() < fewest_worth_a_thread) return;
  std::vector<std::pair<std::string, std::promise<Entry>>> wanted;
  for (std::string& path : paths) {
    if (entries_.contains(path) || coming_.contains(path)) continue;
    auto& [name, promise] = wanted.emplace_back(std::move(path), std::promise<Entry>());
    coming_[name] = promise.get_future();
  }
  reader_ = in_background([all = std::move(wanted), limit]() mutable {
    for (auto& [path, promise] : all) promise.set_value(read_entry(path, path, limit));
  });
}

void Store::keep_only(const Stamps& current) {
  coming_.clear();
  std::erase_if(entries_, [&](const auto& entry) {
    const auto now = current.find(entry.first);
    return now == current.end() || now->second != entry.second.stamp;
  });
}

}  // namespace shadertool::files
