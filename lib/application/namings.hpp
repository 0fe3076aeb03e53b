#pragma once

#include "application/scope.hpp"

namespace shadertool::application {

/// A place where the application has a word, as a name or as one step of a name.
struct Naming {
  /// The whole name without indices, such as `lights.color`.
  std::string name;
  /// Which of its steps the word is.
  size_t step = 0;
  /// The word itself; or the whole mention, if the word `is_pieced` together there.
  Span span;
  bool is_pieced = false;
  /// Whether a call, its company or its prefix shows that it is a name in a shader, rather than any string of the same
  /// letters.
  bool is_sure = false;
  /// Set if a call takes it as one.
  std::optional<Lookup> lookup;
  bool is_key = false;
  /// JavaScript's `{ tint }`, where the word is a key and a variable at once.
  bool is_shorthand = false;
  /// Those that have the file as a source, as indices of subjects.
  std::vector<size_t> shaders;
};

std::vector<Naming> namings_of(const Scope& scope, std::string_view word);

}  // namespace shadertool::application
