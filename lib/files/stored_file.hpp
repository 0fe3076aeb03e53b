#pragma once

#include "diag/source_file.hpp"
#include "files/io.hpp"

namespace shadertool::files {

struct StoredFile {
  /// Null if there is an error.
  FilePtr file;
  std::error_code error;
  Stamp stamp = 0;

  static StoredFile of(const std::string& shown, Contents contents) {
    if (contents.error) return {nullptr, contents.error, contents.stamp};
    return {std::make_shared<SourceFile>(shown, std::move(contents.bytes)), {}, contents.stamp};
  }
};

}  // namespace shadertool::files
