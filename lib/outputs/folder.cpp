#include "outputs/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"

namespace shadertool::outputs {
namespace fs = std::filesystem;
namespace {

/// No output is larger, so a larger file is the user's.
constexpr size_t largest_output = size_t{1} << 32U;

/// A checkout may change the line ends of a committed output, and that is no edit.
std::string fingerprint(std::string_view bytes) { return hash_of({replace_all(bytes, "\r\n", "\n")}); }

files::Contents read_file(const fs::path& path) { return files::read_regular_file(path, largest_output); }

[[noreturn]] void refuse(const fs::path& first, std::string_view why, std::vector<std::string> others) {
  for (std::string& name : others) name = fmt::format("'{}'", name);
  throw std::runtime_error(
      fmt::format("nothing was written, since '{}' {}{}; move or delete {}, or choose another folder with -o",
                  files::display_path(first), why,
                  others.empty() ? "" : fmt::format(", and {} must not be replaced either", some_of(others)),
                  others.empty() ? "it" : "them"));
}

}  // namespace

Folder::Folder(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  fs::create_directories(path_, error);
  if (!error) lock_ = files::Descriptor(::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (lock_.get() < 0) {
    throw std::system_error(error ? error : std::error_code(errno, std::generic_category()),
                            fmt::format("cannot write to '{}'", path_.string()));
  }
  // Some network mounts have no locks. Runs that then overlap can lose a record, which only makes the next one refuse.
  TEMP_FAILURE_RETRY(::flock(lock_.get(), LOCK_EX));

  files::Contents saved = read_file(path_ / Ledger::file_name);
  if (saved.error == std::errc::no_such_file_or_directory) return;
  auto ledger = read_ledger(saved.bytes);
  if (!ledger) {
    throw std::runtime_error(
        fmt::format("nothing was written, since '{}' is not a record of outputs that this release can read; restore "
                    "it, delete it along with the outputs, or choose another folder with -o",
                    files::display_path(path_ / Ledger::file_name)));
  }
  ledger_ = std::move(*ledger);
  saved_ledger_ = std::move(saved.bytes);
}

std::string Folder::read(const std::string& name) const {
  return ledger_.hashes.contains(name) ? read_file(path_ / name).bytes : "";
}

std::string Folder::why_it_must_stay(const std::string& name) const {
  const auto recorded = ledger_.hashes.find(name);
  if (recorded == ledger_.hashes.end()) return "is there already, and shadertool has no record of writing it";
  const files::Contents present = read_file(path_ / name);
  if (present.error || !recorded->second.contains(fingerprint(present.bytes)))
    return "was changed after shadertool wrote it";
  return files::is_read_only(path_ / name) ? "is read-only" : "";
}

void Folder::save_ledger() {
  std::string text = write_ledger(ledger_);
  if (text != saved_ledger_) files::replace_file(path_ / Ledger::file_name, text);
  saved_ledger_ = std::move(text);
}

size_t Folder::commit(const Contents& contents, const std::function<void(const fs::path&)>& veto) {
  std::set<std::string> wanted;
  for (const Item& item : ledger_.items) wanted.insert(item.files.begin(), item.files.end());
  // A file that has the right bytes already is left as it is, whoever wrote it.
  std::vector<std::string> changing;
  for (const auto& [name, bytes] : contents) {
    const files::Contents present = files::read_regular_file(path_ / name, bytes.size());
    if (present.error || present.bytes != bytes) changing.push_back(name);
  }
  for (const auto& recorded : ledger_.hashes) {
    if (!wanted.contains(recorded.first)) changing.push_back(recorded.first);
  }

  std::vector<std::string> in_the_way;
  for (const std::string& name : changing) {
    if (std::error_code absent; !fs::exists(fs::symlink_status(path_ / name, absent))) continue;
    veto(path_ / name);
    if (!why_it_must_stay(name).empty()) in_the_way.push_back(name);
  }
  if (!in_the_way.empty())
    refuse(path_ / in_the_way.front(), why_it_must_stay(in_the_way.front()),
           {in_the_way.begin() + 1, in_the_way.end()});

  // With both the old and the new hashes on record first, a run that is cut short leaves no file that looks foreign.
  auto final_hashes = ledger_.hashes;
  std::erase_if(final_hashes, [&](const auto& file) { return !wanted.contains(file.first); });
  for (const auto& [name, bytes] : contents)
    final_hashes[name] = {*ledger_.hashes[name].insert(fingerprint(bytes)).first};
  save_ledger();
  size_t removed = 0;
  for (const std::string& name : changing) {
    if (const auto file = contents.find(name); file != contents.end()) {
      files::replace_file(path_ / name, file->second);
    } else {
      removed += fs::remove(path_ / name) ? 1U : 0U;
    }
  }
  ledger_.hashes = std::move(final_hashes);
  save_ledger();
  return removed;
}

}  // namespace shadertool::outputs
