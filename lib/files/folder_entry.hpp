#pragma once

#include <cstdint>
#include <string>

namespace shadertool::files {

/// What a path leads to.
enum class Kind : std::uint8_t { absent, file, folder };

struct FolderEntry {
  std::string name;
  Kind kind = Kind::file;
  bool is_link = false;
};

}  // namespace shadertool::files
