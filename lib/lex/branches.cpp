#include "lex/branches.hpp"

#include "base/text.hpp"
#include "lex/conditions.hpp"

namespace shadertool::lex {
namespace {

/// Whether a variant can change the outcome.
bool tests_a_switch(const Directive& directive) {
  bool has_switch = false;
  for (const Token& token : directive.arguments) {
    if (is_language_macro(token.text)) return false;
    has_switch |= token.is_identifier() && token != "defined";
  }
  return has_switch;
}

}  // namespace

bool is_language_macro(std::string_view name) {
  return name.starts_with("GL_") || name == "__VERSION__" || name == "__cplusplus";
}

std::vector<size_t> switched_branches(std::string_view text, std::span<const Token> directive_tokens) {
  const std::vector<Directive> all = directives(directive_tokens);
  std::vector<size_t> offsets;
  // For each open `#if`, whether a branch so far has tested a switch.
  std::vector<bool> open;
  for (size_t i = 0; i < all.size(); ++i) {
    const Directive& directive = all[i];
    if (lists_word("if ifdef ifndef", directive.name)) open.push_back(false);
    if (open.empty() || !lists_word("if ifdef ifndef elif else endif", directive.name)) continue;
    if (directive.name == "endif") {
      open.pop_back();
      continue;
    }
    const auto is_bare = [&](size_t index) {
      return index + 1 < all.size() &&
             !Lexer(text.substr(all[index].end, all[index + 1].begin - all[index].end)).next();
    };
    const bool is_guard =
        i + 1 < all.size() && all[i + 1].name == "define" && all[i + 1].argument(0) == tested_guard(directive);
    const bool only_fails = is_bare(i) && is_bare(i + 1) && all[i + 1].name == "error";
    const bool is_switched = directive.name == "else" ? open.back() : tests_a_switch(directive) && !is_guard;
    open.back() = open.back() || is_switched;
    if (is_switched && !only_fails) offsets.push_back(directive.begin);
  }
  return offsets;
}

}  // namespace shadertool::lex
