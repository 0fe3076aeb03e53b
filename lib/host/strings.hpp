#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "diag/mapped_text.hpp"
#include "model/manifest.hpp"

namespace shadertool::host {

/// A string in a C, C++ or Objective-C file, with its escapes resolved.
struct String {
  /// The variable or macro that holds it. Empty if there is none.
  std::string variable;
  /// How a manifest names it: `variable`, and "#1", "#2" and so on where that alone is not enough.
  std::string name;
  MappedText text;
  /// Why part of the text is unknown, if it is.
  std::optional<Located<std::string>> hole;

  /// Whether it is a whole shader rather than, say, a log message.
  [[nodiscard]] bool has_main() const;
};

bool has_host_extension(const std::filesystem::path& path);

/// Whether the file is host code. Its name alone does not tell: `.h` files hold plain GLSL, and `.vert` files hold C.
bool is_host_code(const SourceFile& file);

/// Runs of adjacent literals, raw strings, and the arguments of stringifying macros. `defines` decide the `#if`s in
/// them.
std::vector<String> find_strings(const FilePtr& file, std::span<const Define> defines = {});

}  // namespace shadertool::host
