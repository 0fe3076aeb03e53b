#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "diag/mapped_text.hpp"

namespace shadertool::source {

/// A string in a C, C++ or Objective-C file, with its escapes resolved.
struct HostString {
  /// The variable or macro that holds it. Empty if there is none.
  std::string name;
  MappedText text;
  /// A macro among its literals that the file does not define, which leaves a hole in the text.
  std::optional<Located<std::string>> unknown_macro;

  /// Whether it is a whole shader rather than, say, a log message.
  [[nodiscard]] bool has_main() const;
};

bool has_host_extension(const std::filesystem::path& path);

/// Whether the file is host code. Its name alone does not tell: `.h` files hold plain GLSL, and `.vert` files hold C.
bool is_host_code(const SourceFile& file);

/// Runs of adjacent literals, raw strings, and the arguments of `STRINGIFY` and `SHADER_STRING`.
std::vector<HostString> host_strings(const FilePtr& file);

}  // namespace shadertool::source
