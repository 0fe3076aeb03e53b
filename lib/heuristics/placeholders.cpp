#include "heuristics/placeholders.hpp"

#include "base/text.hpp"

namespace shadertool::heuristics {

std::string_view leading_placeholder(std::span<const lex::Token> tokens) {
  constexpr size_t longest = 24;
  if (tokens.size() < 2 || tokens[0].kind != lex::Kind::punctuation || tokens[1].offset != tokens[0].end()) return "";
  const lex::Token& sign = tokens[0];
  const auto up_to = [&](size_t last) { return std::string_view(sign.text.data(), tokens[last].end() - sign.offset); };
  const auto is_joined = [&](size_t index, std::string_view text) {
    return index < tokens.size() && tokens[index] == text && tokens[index].offset == tokens[index - 1].end();
  };
  if (tokens[1].is_identifier() && lists_word("$ @ %", sign.text)) {
    if (is_joined(2, sign.text)) return up_to(2);
    return sign == "%" ? "" : up_to(1);
  }
  if (sign == "{" && tokens[1] == "{" && tokens.size() > 4 && tokens[2].is_identifier() && tokens[3] == "}" &&
      is_joined(4, "}"))
    return up_to(4);
  if (sign != "$" || (tokens[1] != "{" && tokens[1] != "(")) return "";
  for (size_t last = 2; last < std::min(tokens.size(), longest) && !tokens[last].starts_line; ++last) {
    if (tokens[last] == (tokens[1] == "{" ? "}" : ")")) return up_to(last);
  }
  return "";
}

}  // namespace shadertool::heuristics
