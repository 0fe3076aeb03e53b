#include "survey/outline.hpp"

#include "diag/text.hpp"
#include "lex/token_index.hpp"
#include "model/naming.hpp"
#include "source/stage_names.hpp"

namespace shadertool::survey {
namespace {

void add_directive(const lex::Directive& directive, std::string_view text, Outline& outline) {
  if (directive.name == "include" && !directive.arguments.empty()) {
    const std::string_view written =
        text.substr(directive.arguments[0].offset, directive.end - directive.arguments[0].offset);
    if (written.size() > 2) outline.includes.push_back(replace_all(written.substr(1, written.size() - 2), "\\", "/"));
  }
  if (directive.name == "define") outline.defined_functions.emplace(directive.argument(0));
  if (!lists_word("if ifdef elif", directive.name)) return;
  for (const lex::Token& token : directive.arguments) {
    std::vector<std::string> words = name_words(token.text);
    std::erase_if(words, [](const std::string& word) {
      return lists_word("shader stage compiling compile type is program", word);
    });
    const auto stage = words.size() == 1 ? source::stage_from_word(words.front()) : std::nullopt;
    if (stage) outline.selectors.try_emplace(*stage, token.text);
  }
}

/// `at` is a name before a parenthesis, outside any function.
void add_function(const lex::TokenIndex& tokens, size_t at, Outline& outline) {
  const std::string_view name = tokens[at].text;
  size_t close = at;
  while (!tokens[close].text.empty() && tokens[close] != ")") ++close;
  if (tokens[close + 1] == ";") outline.prototypes.emplace(name);
  if (tokens[close + 1] != "{") return;
  outline.defined_functions.emplace(name);
  if (tokens[at - 1] == "void" && (name == "main" || name == "mainImage")) ++outline.mains;
}

}  // namespace

Outline outline_of(std::string_view text) {
  const lex::TokenIndex tokens(text);
  Outline outline;
  for (const lex::Directive& directive : lex::directives(tokens.tokens())) add_directive(directive, text, outline);
  int parentheses = 0;
  bool declares_input = false;
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    const lex::Token& token = tokens[i];
    if (token.is_identifier()) outline.identifiers.emplace(token.text);
    if (token.in_directive) continue;
    if (token == "(" || token == ")") parentheses += token == "(" ? 1 : -1;
    if (parentheses == 0 && lists_word("varying in", token.text)) declares_input = true;
    if (token == ";") declares_input = false;
    if (!token.is_identifier()) continue;
    if (declares_input && parentheses == 0 && lists_word("; , [", tokens[i + 1].text))
      outline.inputs.emplace(token.text);
    if (tokens[i + 1] != "(") continue;
    const bool follows_type =
        tokens[i - 1].is_identifier() && !tokens[i - 1].in_directive && !lists_word("return else", tokens[i - 1].text);
    if (follows_type) {
      add_function(tokens, i, outline);
    } else {
      outline.called_functions.emplace(token.text);
    }
  }
  return outline;
}

}  // namespace shadertool::survey
