#include "lex/cascades.hpp"

namespace shadertool::lex {

bool Cascades::is_affected(TokenIndex::Range range) const {
  if (const auto fault = faulty_tokens_.lower_bound(range.first); fault != faulty_tokens_.end() && *fault <= range.last)
    return true;
  for (size_t i = range.first; i <= range.last; ++i) {
    if (spoilt_.contains(tokens_[i].text) && tokens_[i - 1] != ".") return true;
  }
  return false;
}

bool Cascades::follows(size_t token) const { return is_affected(tokens_.statement(token)); }

bool Cascades::stands_apart(size_t token) const { return !is_affected(tokens_.operand(token)); }

void Cascades::add_error(size_t token) { faulty_tokens_.insert(token); }

void Cascades::spoil_declarations(size_t token) {
  const auto [first, last] = tokens_.statement(token);
  for (size_t i = first + 1; i <= last; ++i) {
    const bool follows_type = tokens_[i - 1].is_identifier() && tokens_[i - 1] != "return" && tokens_[i - 1] != "else";
    if (follows_type && tokens_[i].is_identifier() && !tokens_[i + 1].is_identifier()) spoil(tokens_[i].text);
  }
}

}  // namespace shadertool::lex
