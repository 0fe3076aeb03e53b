#include "files/store.hpp"

namespace shadertool::files {

Store::Entry Store::read(const std::string& shown, const std::filesystem::path& opened, size_t limit) {
  const auto known = entries_.find(shown);
  if (known != entries_.end() && known->second.file->text().size() <= limit) return known->second;
  Contents contents = read_regular_file(opened, limit);
  if (contents.error) return {nullptr, contents.error, contents.stamp};
  return entries_[shown] = {std::make_shared<SourceFile>(shown, std::move(contents.bytes)), {}, contents.stamp};
}

void Store::keep_only(const Stamps& current) {
  std::erase_if(entries_, [&](const auto& entry) {
    const auto now = current.find(entry.first);
    return now == current.end() || now->second != entry.second.stamp;
  });
}

}  // namespace shadertool::files
