#include "files/io.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <random>
#include <utility>

namespace shadertool::files {
namespace fs = std::filesystem;
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code error) {
  throw std::system_error(error, fmt::format("cannot write '{}'", path.string()));
}

/// Holds back Ctrl-C and the like, so that they cannot leave a draft behind.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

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
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) return {"", last_error()};
  if (!S_ISREG(status.st_mode)) return {"", std::make_error_code(std::errc::invalid_argument)};
  if (std::cmp_greater(status.st_size, limit)) return {"", std::make_error_code(std::errc::file_too_large)};

  std::string bytes(static_cast<size_t>(status.st_size), '\0');
  for (size_t filled = 0; filled < bytes.size();) {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(file.get(), &bytes[filled], bytes.size() - filled));
    if (count < 0) return {"", last_error()};
    if (count == 0) bytes.resize(filled);
    filled += static_cast<size_t>(count);
  }
  return {std::move(bytes)};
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
  static std::random_device random;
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

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (!fs::is_other(status)) return replace_file(fs::exists(status) ? fs::canonical(path) : path, bytes);
  const Descriptor stream(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
  if (stream.get() < 0 || !write_all(stream.get(), bytes)) fail_to_write(path, last_error());
}

std::string stamp_of(const fs::path& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return "";
  return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

fs::path own_binary() {
  Dl_info symbol{};
  link_map* object = nullptr;
  ::dladdr1(reinterpret_cast<void*>(&own_binary), &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  return object != nullptr && object->l_name[0] != '\0' ? object->l_name : "/proc/self/exe";
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> found;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied), end; entry != end;
       ++entry) {
    std::error_code unreadable;
    if (!entry->is_directory(unreadable)) {
      found.push_back(entry->path().lexically_normal());
    } else if (entry->path().filename().native().starts_with('.')) {
      entry.disable_recursion_pending();
    }
  }
  std::ranges::sort(found);
  return found;
}

std::string display_path(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  if (normal.is_relative() && !normal.native().starts_with("..")) return normal;
  return fs::absolute(normal).lexically_normal().lexically_proximate(fs::current_path());
}

}  // namespace shadertool::files
