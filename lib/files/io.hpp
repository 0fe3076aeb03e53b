#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "files/stamp.hpp"

namespace shadertool::files {

/// Owns a file descriptor. A negative number stands for none.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept;
  Descriptor& operator=(Descriptor&& other) noexcept;
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// A file's bytes, or why there are none.
struct Contents {
  std::string bytes;
  /// `invalid_argument` for anything but a regular file, and `file_too_large` past the limit.
  std::error_code error;
  /// From just before the bytes were read.
  Stamp stamp = 0;
};

/// Never blocks on a pipe or a device, and does not follow a link in the last component of `path`.
Contents read_regular_file(const std::filesystem::path& path, size_t limit);

/// Reads to the end of a stream. Its error is `file_too_large` past the limit.
Contents read_all(int descriptor, size_t limit);

/// False if the descriptor refuses the bytes.
bool write_all(int descriptor, std::string_view bytes);

/// Creates the folders, then writes and renames, so that no reader sees half a file. Throws if it cannot.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

/// Also for root, whom the system would let write it.
bool is_read_only(const std::filesystem::path& path);

/// Writes a file that the user names, which may be a pipe or a device such as /dev/stdout. It keeps the file's links,
/// owner and mode. Throws if it cannot, or if the file is read-only.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace shadertool::files
