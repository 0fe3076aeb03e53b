#pragma once

#include <string>

#include "diag/source_file.hpp"
#include "lex/tokens.hpp"

namespace shadertool::lex {

/// Turns the rough positions that compilers give into tokens. The text must outlive it.
class TokenIndex {
 public:
  explicit TokenIndex(std::string_view text);

  [[nodiscard]] std::span<const Token> tokens() const { return tokens_; }
  [[nodiscard]] const LineIndex& lines() const { return lines_; }
  /// Index past the end gives an empty token.
  [[nodiscard]] const Token& operator[](size_t index) const;

  /// `line` and `column` count from 1, the column in bytes.
  [[nodiscard]] size_t offset_of(size_t line, size_t column) const;
  /// The last token that starts at or before `offset`; the first of the line, if the offset is in its indentation.
  [[nodiscard]] size_t at(size_t offset) const;
  /// The token spelt `text` that is nearest to token `from` in its statement, looking back first; else `from`.
  [[nodiscard]] size_t nearest(size_t from, std::string_view text) const;

  /// 1 for the name in `#if`, `#ifdef` or `#ifndef`, -1 for that in `#endif`, and else 0.
  [[nodiscard]] int conditional_step(size_t index) const;

  struct Range {
    size_t first = 0;
    size_t last = 0;
  };
  /// The directive, or the run of tokens up to a `;`, `{` or `}`, that holds a token.
  [[nodiscard]] Range statement(size_t index) const;
  /// The part of that between the nearest commas or parentheses around a token. All of it, for a token that is one.
  [[nodiscard]] Range operand(size_t index) const;

 private:
  /// Whether a statement ends between this token and the next.
  [[nodiscard]] bool ends_statement(size_t index) const;

  std::vector<Token> tokens_;
  LineIndex lines_;
};

}  // namespace shadertool::lex
