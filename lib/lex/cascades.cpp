#include "lex/cascades.hpp"

namespace shadertool::lex {

bool Cascades::follows(size_t token) const {
  const auto [first, last] = tokens_.statement(token);
  if (faulty_statements_.contains(first)) return true;
  for (size_t i = first; i <= last; ++i) {
    if (spoilt_.contains(tokens_[i].text) && tokens_[i - 1] != ".") return true;
  }
  return false;
}

void Cascades::add_error(size_t token) { faulty_statements_.insert(tokens_.statement(token).first); }

void Cascades::spoil_declarations(size_t token) {
  const auto [first, last] = tokens_.statement(token);
  for (size_t i = first + 1; i <= last; ++i) {
    const bool follows_type = tokens_[i - 1].is_identifier() && tokens_[i - 1] != "return" && tokens_[i - 1] != "else";
    if (follows_type && tokens_[i].is_identifier() && !tokens_[i + 1].is_identifier()) spoil(tokens_[i].text);
  }
}

}  // namespace shadertool::lex
