#include "workspace/source_shelf.hpp"

#include "base/build_id.hpp"
#include "base/bytes.hpp"
#include "base/text.hpp"
#include "files/in_parallel.hpp"

namespace shadertool::workspace {
namespace {

/// A batch ends where a path's hash says, so that a new file changes only its own batch.
constexpr size_t usual_files_in_a_batch = 32;
constexpr size_t most_bytes_in_a_batch = size_t{1} << 20U;
constexpr size_t fewest_bytes_worth_caching = size_t{32} << 10U;

}  // namespace

void SourceShelf::fill(Batch& batch) const {
  std::string key;
  if (cache_.is_on() && batch.bytes >= fewest_bytes_worth_caching) {
    for (const application::Source* source : batch.sources)
      key += hash_of({extension_of(source->file->path()), source->file->text()});
    key = hash_of({"application", build_id(), key});
    if (const auto cached = cache_.load(key)) {
      std::string_view rest = *cached;
      for (application::Source* source : batch.sources) source->facts = host::decode(rest);
      return;
    }
  }
  for (application::Source* source : batch.sources) {
    source->facts = host::read_facts(source->file->path(), source->file->text());
    if (!key.empty()) host::encode(source->facts, batch.encoded);
  }
  batch.key = std::move(key);
}

application::Sources SourceShelf::read(std::span<const FilePtr> files) {
  application::Sources sources;
  std::vector<Batch> batches(1);
  for (const FilePtr& file : files) {
    Entry& entry = entries_[file->path()];
    sources.push_back(&entry.source);
    if (entry.raw == file) continue;
    entry = {file,
             {is_utf16(file->text()) ? std::make_shared<SourceFile>(file->path(), utf16_to_utf8(file->text())) : file}};
    Batch& batch = batches.back();
    batch.sources.push_back(&entry.source);
    batch.bytes += file->text().size();
    if (batch.bytes >= most_bytes_in_a_batch || std::hash<std::string>{}(file->path()) % usual_files_in_a_batch == 0)
      batches.emplace_back();
  }
  files::in_parallel(batches.size(), threads_, [&](size_t index) { fill(batches[index]); });
  for (const Batch& batch : batches) {
    if (!batch.key.empty()) cache_.store(batch.key, batch.encoded);
  }
  return sources;
}

void SourceShelf::keep_only(const files::Stamps& paths) {
  std::erase_if(entries_, [&](const auto& entry) { return !paths.contains(entry.first); });
}

}  // namespace shadertool::workspace
