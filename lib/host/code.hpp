#pragma once

#include <cstdint>

#include "host/tokens.hpp"

namespace shadertool::host {

/// Tokens from `first` up to `end`.
struct Stretch {
  size_t first = 0;
  size_t end = 0;

  [[nodiscard]] size_t size() const { return end - first; }
  [[nodiscard]] bool holds(size_t index) const { return index >= first && index < end; }
};

/// A host file's tokens, with their brackets matched. Whatever does not match is taken as well as it can be, since the
/// file may be half written.
class Code {
 public:
  static constexpr size_t nowhere = UINT32_MAX;

  /// `text` must outlive it.
  Code(const Syntax& syntax, std::string_view text);

  [[nodiscard]] const Syntax& syntax() const { return syntax_; }
  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] size_t size() const { return tokens_.size(); }
  /// An empty token out of range.
  [[gnu::always_inline]] const lex::Token& operator[](size_t index) const {
    return index < tokens_.size() ? tokens_[index] : none;
  }
  [[nodiscard]] bool is_string(size_t index) const { return (*this)[index].kind == lex::Kind::string; }
  [[nodiscard]] Literal literal(size_t index) const { return literal_of(syntax_, text_, tokens_[index]); }
  /// As written, from the first token to the last.
  [[nodiscard]] std::string_view text(Stretch stretch) const;

  /// The other end of a bracket, or `size()` if it is never closed. For any other token, the token itself.
  [[nodiscard]] size_t partner(size_t index) const { return index < size() ? links_[index].partner : index; }
  /// The innermost bracket that is open at a token, or `nowhere`.
  [[nodiscard]] size_t opener(size_t index) const { return index < size() ? links_[index].opener : nowhere; }
  /// The token behind this one, or behind all that it opens.
  [[nodiscard]] size_t after(size_t index) const { return std::max(index, partner(index)) + 1; }
  /// What the commas directly inside a bracket separate. It replaces what `items` held.
  void split_items(size_t open, std::vector<Stretch>& items) const;
  /// Whether it is `.`, `->`, `::` or the like.
  [[nodiscard]] bool selects_member(size_t index) const;
  /// Behind the operand that starts at `first`, with its members, calls and subscripts.
  [[nodiscard]] size_t end_of_operand(size_t first) const;
  /// The start of the operand that ends with `last`.
  [[nodiscard]] size_t start_of_operand(size_t last) const;
  /// The name before the bracket `open`, past template arguments and Rust's `!`. `nowhere` if it opens no call.
  [[nodiscard]] size_t callee(size_t open) const;
  /// The last name of what a member is taken from: `program` in `scene.program()->set`. `nowhere` if it is no member.
  [[nodiscard]] size_t receiver(size_t member) const;
  /// The white space before a token that starts its line.
  [[nodiscard]] size_t indentation(size_t index) const;

 private:
  struct Links {
    std::uint32_t partner = 0;
    std::uint32_t opener = 0;
  };

  static constexpr lex::Token none{lex::Kind::punctuation};

  void match_brackets();
  /// The bracket that a token is or stands for, or NUL.
  [[nodiscard]] char bracket(const lex::Token& token) const;
  [[nodiscard]] bool ends_operand(size_t index) const;

  const Syntax& syntax_;
  std::string_view text_;
  std::vector<lex::Token> tokens_;
  std::vector<Links> links_;
};

/// Whether a word is one that a parenthesis or an operand may follow without there being a call, such as `if`.
bool is_keyword(std::string_view word);

}  // namespace shadertool::host
