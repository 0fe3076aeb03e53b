#include "changes/same_code.hpp"

#include "lex/conditions.hpp"

namespace shadertool::changes {
namespace {

std::string live_code(const Unit& unit) {
  const std::vector<lex::Token> tokens = lex::tokenize(unit.text);
  lex::Conditions conditions(unit.language);
  std::string code;
  bool is_live = true;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const lex::Token& token = tokens[i];
    if (token.starts_line) is_live = conditions.live() != lex::Truth::no;
    if (const auto directive = lex::leading_directive(std::span(tokens).subspan(i))) {
      conditions.follow(*directive, 0);
      is_live |= conditions.live() != lex::Truth::no;
    }
    if (!is_live) continue;
    // A directive ends with its line, and a macro takes arguments only if the parenthesis touches its name.
    const bool opens_parameters =
        i >= 2 && token == "(" && tokens[i - 2] == "define" && tokens[i - 1].end() == token.offset;
    const bool breaks_line = token.starts_line && (token.in_directive || (i > 0 && tokens[i - 1].in_directive));
    if (!opens_parameters) code += breaks_line ? '\n' : ' ';
    code += token.text;
  }
  return code;
}

}  // namespace

bool has_same_text(const ProgramText& a, const ProgramText& b) {
  return std::ranges::equal(a.units, b.units, [](const Unit& one, const Unit& other) {
    return one.stage == other.stage && one.text == other.text;
  });
}

bool has_same_code(const ProgramText& a, const ProgramText& b) {
  return std::ranges::equal(a.units, b.units, [](const Unit& one, const Unit& other) {
    return one.stage == other.stage && (one.text == other.text || live_code(one) == live_code(other));
  });
}

}  // namespace shadertool::changes
