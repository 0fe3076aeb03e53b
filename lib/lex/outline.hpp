#pragma once

#include <string>

#include "lex/tokens.hpp"

namespace shadertool::lex {

struct IncludeName {
  /// With forward slashes.
  std::string path;
  bool quoted = false;
  size_t offset = 0;
};

/// The directive with the name "include" and without its own words, if it is an `#include` or has the `custom` words
/// after its `#`.
std::optional<Directive> as_include(const Directive& directive, std::string_view custom);

/// What an `#include` names. Empty if it is malformed. An engine's own directive `may_be_bare`.
std::optional<IncludeName> include_name(const Directive& directive, bool may_be_bare = false);

/// What one pass over the tokens of a text tells, with all branches of its conditionals read alike. It points into the
/// text.
struct Outline {
  /// The tokens of all its directives.
  std::vector<Token> directive_tokens;
  /// As `switched_branches` gives them.
  std::vector<size_t> branches;
  /// Whether it has `__LINE__` or `__FILE__`.
  bool names_its_position = false;
  /// Whether it has `#pragma once`.
  bool is_once = false;
  /// The macro that, once defined, leaves nothing of the text. Empty if there is none.
  std::string_view guard;
  /// The first word that only the fixed function has, and the first that points to GLSL ES.
  std::string_view fixed_function_word;
  std::string_view es_word;
};

Outline outline_of(std::string_view text);

}  // namespace shadertool::lex
