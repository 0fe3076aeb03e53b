#include "lex/token_index.hpp"

#include <algorithm>

namespace shadertool::lex {
namespace {

/// Bounds the search in generated code, where one statement can be a whole table.
constexpr size_t farthest_search = 2000;

}  // namespace

TokenIndex::TokenIndex(std::string_view text) : tokens_(tokenize(text)), lines_(text) {}

const Token& TokenIndex::operator[](size_t index) const {
  static constexpr Token none{Kind::punctuation};
  return index < tokens_.size() ? tokens_[index] : none;
}

size_t TokenIndex::offset_of(size_t line, size_t column) const {
  const size_t in_line = std::max<size_t>(column, 1) - 1;
  const size_t start = lines_.line_start(line);
  return line < lines_.line_count() ? std::min(start + in_line, lines_.line_start(line + 1) - 1) : start + in_line;
}

size_t TokenIndex::at(size_t offset) const {
  const auto after =
      static_cast<size_t>(std::ranges::upper_bound(tokens_, offset, {}, &Token::offset) - tokens_.begin());
  if (after == 0) return 0;
  const size_t line = lines_.line_of(offset);
  const bool in_indentation = after < tokens_.size() && tokens_[after - 1].offset < lines_.line_start(line) &&
                              lines_.line_of(tokens_[after].offset) == line;
  return in_indentation ? after : after - 1;
}

int TokenIndex::conditional_step(size_t index) const {
  const Token& token = (*this)[index];
  if (!token.in_directive || token.starts_line || !(*this)[index - 1].starts_line) return 0;
  if (token == "endif") return -1;
  return token == "if" || token == "ifdef" || token == "ifndef" ? 1 : 0;
}

bool TokenIndex::ends_statement(size_t index) const {
  if (index + 1 >= tokens_.size()) return true;
  const Token& token = tokens_[index];
  const Token& next = tokens_[index + 1];
  if (token.in_directive || next.in_directive) return next.starts_line;
  return token == ";" || token == "{" || token == "}";
}

TokenIndex::Range TokenIndex::statement(size_t index) const {
  Range range{index, index};
  while (range.first > 0 && index - range.first < farthest_search && !ends_statement(range.first - 1)) --range.first;
  while (range.last - index < farthest_search && !ends_statement(range.last)) ++range.last;
  return range;
}

TokenIndex::Range TokenIndex::operand(size_t index) const {
  const Range whole = statement(index);
  const auto opens = [&](size_t i) {
    return static_cast<int>((*this)[i] == "(") - static_cast<int>((*this)[i] == ")");
  };
  if (opens(index) != 0 || (*this)[index] == "," || (*this)[index] == ";") return whole;
  Range range{index, index};
  for (int depth = 0; range.first > whole.first; --range.first) {
    depth -= opens(range.first - 1);
    if (depth < 0 || (depth == 0 && (*this)[range.first - 1] == ",")) break;
  }
  for (int depth = 0; range.last < whole.last; ++range.last) {
    depth += opens(range.last + 1);
    if (depth < 0 || (depth == 0 && (*this)[range.last + 1] == ",")) break;
  }
  return range;
}

size_t TokenIndex::nearest(size_t from, std::string_view text) const {
  if (text.empty() || (*this)[from] == text) return from;
  const Range range = statement(from);
  for (size_t i = from; i > range.first; --i) {
    if ((*this)[i - 1] == text) return i - 1;
  }
  for (size_t i = from + 1; i <= range.last; ++i) {
    if ((*this)[i] == text) return i;
  }
  return from;
}

}  // namespace shadertool::lex
