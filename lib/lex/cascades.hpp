#pragma once

#include <set>
#include <string_view>

#include "lex/token_index.hpp"

namespace shadertool::lex {

/// Tells an error that stands on its own from one that follows from an earlier error.
class Cascades {
 public:
  explicit Cascades(const TokenIndex& tokens) : tokens_(tokens) {}

  /// Whether the token's statement already has an error, or uses a name that an error has spoilt.
  [[nodiscard]] bool follows(size_t token) const;

  /// Whether the token's own argument, declarator or parenthesis is free of both, whatever else its statement has.
  [[nodiscard]] bool stands_apart(size_t token) const;

  void add_error(size_t token);
  /// For a name whose type the compiler no longer knows.
  void spoil(std::string_view name) { spoilt_.insert(name); }
  /// Spoils the names that the token's statement declares.
  void spoil_declarations(size_t token);

 private:
  [[nodiscard]] bool is_affected(TokenIndex::Range range) const;

  const TokenIndex& tokens_;
  std::set<size_t> faulty_tokens_;
  std::set<std::string_view> spoilt_;
};

}  // namespace shadertool::lex
