#pragma once

#include <string>

namespace shadertool::manifest {

/// The encoding that XML's own rules give the bytes: by their first four, or else by their declaration.
std::string encoding_of(const std::string& bytes);

struct Transcoded {
  /// As far as it could be converted.
  std::string text;
  bool complete = false;
};

/// Copies the text unchecked if both encodings are the same.
Transcoded transcode(std::string text, const std::string& from, const std::string& to);

}  // namespace shadertool::manifest
