#include "files/view.hpp"

#include "base/ranges.hpp"
#include "files/paths.hpp"
#include "files/snapshot.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;

void View::set_unsaved(const fs::path& path, std::string text) {
  unsaved_[real_path(path)] = {std::move(text), {}, ++edits_};
}

const Contents* View::unsaved_at(const fs::path& path) const {
  if (unsaved_.empty()) return nullptr;
  // Resolving every path would take most of the time of a look at a large project.
  const auto has_its_name = [name = path.filename()](const auto& file) { return file.first.filename() == name; };
  if (std::error_code error; std::ranges::none_of(unsaved_, has_its_name) && !fs::is_symlink(path, error))
    return nullptr;
  const auto found = unsaved_.find(real_path(path));
  return found != unsaved_.end() ? &found->second : nullptr;
}

Kind View::kind_of(const fs::path& path) const {
  if (unsaved_at(path) != nullptr) return Kind::file;
  if (const auto kind = snapshot_ ? snapshot_->kind_of(path) : std::nullopt) return *kind;
  std::error_code error;
  const fs::file_status status = fs::status(snapshot_ ? real_path(path) : path, error);
  if (!fs::exists(status)) return Kind::absent;
  return fs::is_directory(status) ? Kind::folder : Kind::file;
}

fs::path View::real_path(const fs::path& path) const {
  return snapshot_ ? snapshot_->real_path(path) : files::real_path(path);
}

Stamp View::stamp_of(const fs::path& path) const {
  const Contents* unsaved = unsaved_at(path);
  return unsaved != nullptr ? unsaved->stamp : files::stamp_of(path);
}

Contents View::read(const fs::path& path, size_t limit) const {
  Contents contents = snapshot_ ? snapshot_->read(path, limit) : read_regular_file(path, limit);
  const Contents* unsaved = contents.error == std::errc::too_many_symbolic_link_levels ? nullptr : unsaved_at(path);
  if (unsaved == nullptr) return contents;
  return unsaved->bytes.size() > limit ? Contents{"", std::make_error_code(std::errc::file_too_large), unsaved->stamp}
                                       : *unsaved;
}

std::optional<std::vector<FolderEntry>> View::list(const fs::path& folder) const {
  const fs::path real = is_only_the_disk() ? folder : real_path(folder);
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator entry(real, error), end; !error && entry != end; entry.increment(error)) {
    std::error_code gone;
    entries.push_back(
        {entry->path().filename(), entry->is_directory(gone) ? Kind::folder : Kind::file, entry->is_symlink(gone)});
  }
  if (error && (!snapshot_ || snapshot_->kind_of(real) != Kind::folder)) return std::nullopt;
  if (snapshot_) {
    entries = snapshot_->list(real, std::move(entries));
    for (FolderEntry& entry : entries) entry.kind = entry.is_link ? kind_of(real / entry.name) : entry.kind;
  }
  for (const auto& file : unsaved_) {
    if (file.first.parent_path() == real && find_named(entries, file.first.filename().native()) == nullptr)
      entries.push_back({file.first.filename()});
  }
  return entries;
}

}  // namespace shadertool::files
