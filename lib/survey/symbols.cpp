#include "survey/symbols.hpp"

#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "heuristics/stage_names.hpp"
#include "lex/declarations.hpp"
#include "lex/outline.hpp"
#include "lex/token_index.hpp"

namespace shadertool::survey {
namespace {

void add_directive(const lex::Directive& directive, Symbols& symbols) {
  if (auto name = directive.name == "include" ? lex::include_name(directive) : std::nullopt)
    symbols.includes.push_back(std::move(name->path));
  if (directive.name == "define") symbols.defined_functions.emplace(directive.argument(0));
  if (!lists_word("if ifdef elif", directive.name)) return;
  for (const lex::Token& token : directive.arguments) {
    std::vector<std::string> words = name_words(token.text);
    std::erase_if(words, [](const std::string& word) {
      return lists_word("shader stage compiling compile type is program", word);
    });
    const auto stage = words.size() == 1 ? heuristics::stage_from_word(words.front()) : std::nullopt;
    if (stage) symbols.selectors.try_emplace(*stage, token.text);
  }
}

/// `at` is a name before a parenthesis, outside any function.
void add_function(const lex::TokenIndex& tokens, size_t at, Symbols& symbols) {
  const std::string_view name = tokens[at].text;
  size_t close = at;
  while (!tokens[close].text.empty() && tokens[close] != ")") ++close;
  if (tokens[close + 1] == ";") symbols.prototypes.emplace(name);
  if (tokens[close + 1] != "{") return;
  symbols.defined_functions.emplace(name);
  if (tokens[at - 1] == "void" && (name == "main" || name == "mainImage")) ++symbols.mains;
}

}  // namespace

Symbols symbols_of(std::string_view text) {
  const lex::TokenIndex tokens(text);
  Symbols symbols;
  for (const lex::Directive& directive : lex::directives(tokens.tokens())) add_directive(directive, symbols);
  for (const lex::Declaration& declaration : lex::find_declarations(text)) {
    if (declaration.role != lex::Role::unexplained && declaration.role != lex::Role::output)
      symbols.declared.emplace(declaration.name);
    if (declaration.role == lex::Role::uniform) symbols.uniforms.emplace(declaration.name);
  }
  int parentheses = 0;
  bool declares_input = false;
  bool declares_output = false;
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    const lex::Token& token = tokens[i];
    if (token.is_identifier()) symbols.identifiers.emplace(token.text);
    if (token.in_directive) continue;
    if (token == "(" || token == ")") parentheses += token == "(" ? 1 : -1;
    if (parentheses == 0 && lists_word("varying in", token.text)) declares_input = true;
    if (parentheses == 0 && lists_word("varying out", token.text)) declares_output = true;
    if (token == ";") declares_input = declares_output = false;
    if (!token.is_identifier()) continue;
    const bool is_declarator = parentheses == 0 && lists_word("; , [", tokens[i + 1].text);
    if (is_declarator && declares_input) symbols.inputs.emplace(token.text);
    if (is_declarator && declares_output) symbols.outputs.emplace(token.text);
    if (tokens[i + 1] != "(") continue;
    const bool follows_type =
        tokens[i - 1].is_identifier() && !tokens[i - 1].in_directive && !lists_word("return else", tokens[i - 1].text);
    if (follows_type) {
      add_function(tokens, i, symbols);
    } else {
      symbols.called_functions.emplace(token.text);
    }
  }
  return symbols;
}

}  // namespace shadertool::survey
