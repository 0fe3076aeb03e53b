#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
};

/// Never blocks on a pipe or a device, and does not follow a link in the last component of `path`.
Contents read_regular_file(const std::filesystem::path& path, size_t limit);

/// False if the descriptor refuses the bytes.
bool write_all(int descriptor, std::string_view bytes);

/// Creates the folders, then writes and renames, so that no reader sees half a file. Throws if it cannot.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

/// The same for a file that the user names, which may be a pipe or a device such as /dev/stdout.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Changes whenever the file or folder does: its size and time stamp. Empty if it is not there.
std::string stamp_of(const std::filesystem::path& path);

/// The executable or shared library that this code is part of.
std::filesystem::path own_binary();

/// The files below `folder`, sorted. Skips hidden folders, and does not follow links to folders.
std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

/// `path` as findings show it: normalized, and relative to the working directory.
std::string display_path(const std::filesystem::path& path);

}  // namespace shadertool::files
