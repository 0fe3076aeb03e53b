#pragma once

#include "application/scope.hpp"

namespace shadertool::application {

/// What speaks for a word being a name in a shader, rather than any word of the same letters.
enum class Certainty : std::uint8_t {
  none,
  /// Its neighbors, or a call that may be a setter.
  company,
  /// A setter, a label such as "uniforms", or its own prefix.
  sure,
};

/// A place where the application has a word, as a name or as one step of a name.
struct Naming {
  /// The whole name without indices, such as `lights.color`.
  std::string name;
  /// Which of its steps the word is.
  size_t step = 0;
  /// The word itself; or the whole mention, if the word `is_pieced` together there.
  Span span;
  bool is_pieced = false;
  Certainty certainty{};
  /// Whether it goes to a call that names an output or a varying.
  bool is_for_output = false;
  /// Set if a call takes it as one.
  std::optional<Lookup> lookup;
  /// Whether the word is a name in the code too: a key, or what a macro is given.
  bool is_code = false;
  /// JavaScript's `{ tint }`, where the word is a key and a variable at once.
  bool is_shorthand = false;
  /// Those that have the file as a source, as indices of subjects.
  std::vector<size_t> shaders;
};

std::vector<Naming> namings_of(const Scope& scope, std::string_view word);

}  // namespace shadertool::application
