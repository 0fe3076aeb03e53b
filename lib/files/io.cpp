#include "files/io.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <random>
#include <utility>

#include "base/format.hpp"
#include "files/uninterrupted.hpp"

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code error) {
  throw std::system_error(error, fmt::format("cannot write '{}'", path.string()));
}

/// Where a chain of links ends, even if nothing is there yet.
fs::path link_target(fs::path path) {
  constexpr int most_links = 40;
  std::error_code error;
  for (int link = 0; fs::is_symlink(path, error); ++link) {
    if (link == most_links) fail_to_write(path, std::make_error_code(std::errc::too_many_symbolic_link_levels));
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

bool is_standard_output(const struct stat& file) {
  struct stat output {};
  return ::fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file.st_dev && output.st_ino == file.st_ino;
}

/// The room is reserved first, so that a full disk cannot leave half of the old text and half of the new.
void overwrite_in_place(const fs::path& path, std::string_view bytes) {
  const Uninterrupted uninterrupted;
  const Descriptor file(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (file.get() < 0) fail_to_write(path, last_error());
  const auto size = static_cast<off_t>(bytes.size());
  if (const int error = size > 0 ? ::posix_fallocate(file.get(), 0, size) : 0)
    fail_to_write(path, {error, std::generic_category()});
  if (!write_all(file.get(), bytes) || ::ftruncate(file.get(), size) != 0) fail_to_write(path, last_error());
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  std::swap(number_, other.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

Contents read_regular_file(const fs::path& path, size_t limit) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_NONBLOCK | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC));
  struct stat status {};
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) {
    const std::error_code error = last_error();
    // A file that appears just now must count as a change.
    return {"", error, error == std::errc::no_such_file_or_directory ? 0 : stamp_of(path)};
  }
  const Stamp stamp = stamp_of(status);
  if (!S_ISREG(status.st_mode)) return {"", std::make_error_code(std::errc::invalid_argument), stamp};
  if (std::cmp_greater(status.st_size, limit)) return {"", std::make_error_code(std::errc::file_too_large), stamp};

  std::string bytes(static_cast<size_t>(status.st_size), '\0');
  for (size_t filled = 0; filled < bytes.size();) {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(file.get(), &bytes[filled], bytes.size() - filled));
    if (count < 0) return {"", last_error(), stamp};
    if (count == 0) bytes.resize(filled);
    filled += static_cast<size_t>(count);
  }
  return {std::move(bytes), {}, stamp};
}

Contents read_all(int descriptor, size_t limit) {
  Contents contents;
  std::array<char, 65536> buffer;
  while (const ssize_t count = TEMP_FAILURE_RETRY(::read(descriptor, buffer.data(), buffer.size()))) {
    if (count < 0) return {"", last_error()};
    contents.bytes.append(buffer.data(), static_cast<size_t>(count));
    if (contents.bytes.size() > limit) return {"", std::make_error_code(std::errc::file_too_large)};
  }
  return contents;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(::write(descriptor, bytes.data(), bytes.size()));
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail_to_write(path, error);

  const Uninterrupted uninterrupted;
  thread_local std::random_device random;
  const fs::path draft = path.parent_path() / fmt::format(".shadertool-{}-{:x}", ::getpid(), random());
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file.get() < 0) fail_to_write(path, last_error());
  const fs::file_status existing = fs::status(path, error);
  if (fs::is_regular_file(existing)) ::fchmod(file.get(), static_cast<mode_t>(existing.permissions()));
  if (!write_all(file.get(), bytes) || ::rename(draft.c_str(), path.c_str()) != 0) {
    error = last_error();
    ::unlink(draft.c_str());
    fail_to_write(path, error);
  }
}

bool is_read_only(const fs::path& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 &&
         ((status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 || ::access(path.c_str(), W_OK) != 0);
}

void write_file(const fs::path& path, std::string_view bytes) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return replace_file(link_target(path), bytes);
  if (is_standard_output(status) || !S_ISREG(status.st_mode)) {
    // Standard output may be a log that is being appended to, so it is not opened anew.
    const Descriptor stream(is_standard_output(status) ? ::dup(STDOUT_FILENO)
                                                       : ::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    if (stream.get() < 0 || !write_all(stream.get(), bytes)) fail_to_write(path, last_error());
    return;
  }
  if (is_read_only(path)) throw std::runtime_error(fmt::format("cannot write '{}': it is read-only", path.string()));
  // A new file under the old name would lack the hard links and the owner.
  const bool can_be_replaced = status.st_nlink == 1 && status.st_uid == ::geteuid() && status.st_gid == ::getegid();
  can_be_replaced ? replace_file(link_target(path), bytes) : overwrite_in_place(path, bytes);
}

}  // namespace shadertool::files
