#pragma once

#include <span>
#include <string>
#include <vector>

#include "diag/mapped_text.hpp"
#include "host/syntax.hpp"
#include "model/manifest.hpp"

namespace shadertool::host {

/// A part of a string that the file alone does not tell.
struct Hole {
  std::string why;
  Span span;
  /// What stands for it in the text, so that a manifest can give it a value. Empty if nothing does.
  std::string placeholder;
};

/// A string in a host file, with its parts joined and its escapes resolved.
struct String {
  /// The variable, macro, key or `<script>` that holds it. Empty if there is none.
  std::string variable;
  /// How a manifest names it: `variable`, and "#1", "#2" and so on where that alone is not enough.
  std::string name;
  MappedText text;
  std::vector<Hole> holes;
  /// Whether a longer shader of the file takes it in, or it is only documentation.
  bool is_part = false;

  /// Whether it is a whole shader rather than, say, a log message.
  [[nodiscard]] bool has_main() const;
  /// Whether it defines a function of GLSL, as a shader does whose `main` the engine supplies.
  [[nodiscard]] bool has_function() const;
};

/// Whether the file is host code. Its name alone does not tell: `.h` and `.cs` files may hold plain GLSL, and `.vert`
/// files C.
bool is_host_code(const SourceFile& file);

/// `defines` decide the `#if`s in the strings of C.
std::vector<String> find_strings(const FilePtr& file, std::span<const Define> defines = {});

}  // namespace shadertool::host
