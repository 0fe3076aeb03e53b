#include "survey/symbols.hpp"

#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "heuristics/placeholders.hpp"
#include "heuristics/stage_names.hpp"
#include "lex/declarations.hpp"
#include "lex/outline.hpp"
#include "lex/token_index.hpp"
#include "model/basic_type.hpp"

namespace shadertool::survey {
namespace {

void add_include(const lex::Directive& directive, Symbols& symbols) {
  const bool is_pragma =
      directive.name == "pragma" && !directive.arguments.empty() && directive.arguments.front().is_identifier();
  const std::string words = is_pragma ? "pragma " + std::string(directive.argument(0)) : std::string(directive.name);
  if (lists_word("define undef if ifdef ifndef elif else endif error version extension line pragma", words)) return;
  const auto inclusion = lex::as_include(directive, words);
  if (auto name = inclusion ? lex::include_name(*inclusion, words != "include") : std::nullopt)
    symbols.includes.push_back({std::move(name->path), words == "include" ? "" : words});
}

void add_switches(const lex::Directive& directive, Symbols& symbols) {
  for (size_t i = 0; i < directive.arguments.size(); ++i) {
    const lex::Token& token = directive.arguments[i];
    const std::string_view placeholder = heuristics::leading_placeholder(directive.arguments.subspan(i));
    if (placeholder.empty() && (!token.is_identifier() || token == "defined" || token.text.starts_with("__"))) continue;
    std::set<int>& values = symbols.switches[std::string(placeholder.empty() ? token.text : placeholder)];
    while (i + 1 < directive.arguments.size() && directive.arguments[i + 1].offset < token.offset + placeholder.size())
      ++i;
    const bool only_has_to_exist = directive.name.ends_with("def") || directive.argument(i - 1) == "defined" ||
                                   (directive.argument(i - 1) == "(" && directive.argument(i - 2) == "defined");
    if (only_has_to_exist) continue;
    const std::string_view comparison = directive.argument(i + 1);
    const auto bound =
        lists_word("== != < <= > >=", comparison) ? parse_number<short>(directive.argument(i + 2)) : std::nullopt;
    values.insert({0, bound ? *bound + (comparison == ">" || comparison == "<=" ? 1 : 0) : 1});
  }
}

void add_placeholder(const lex::TokenIndex& tokens, size_t at, Symbols& symbols) {
  constexpr size_t farthest = 16;
  const lex::Token& token = tokens[at];
  const bool is_marked_word = token.text.size() > 4 && token.text.starts_with("__") && token.text.ends_with("__") &&
                              !token.in_directive && !lists_word("__LINE__ __FILE__ __VERSION__", token.text);
  const std::string_view name =
      is_marked_word ? token.text : heuristics::leading_placeholder(tokens.tokens().subspan(at));
  if (name.empty() ||
      (token.offset == tokens[at - 1].end() && tokens[at - 1].is_identifier() && tokens[at - 2] == token.text))
    return;
  size_t first = at;
  bool is_fraction = false;
  while (!tokens[first].starts_line && at - first < farthest)
    is_fraction |= lists_word("float vec2 vec3 vec4", tokens[--first].text);
  size_t next = at;
  while (next < tokens.tokens().size() && tokens[next].offset < token.offset + name.size()) ++next;
  Slot slot = is_fraction && tokens[at - 1] != "[" ? Slot::fraction : Slot::whole_number;
  if (token.in_directive && lists_word("if elif", tokens[first + 1].text)) slot = Slot::condition;
  if (first == at && (tokens[next].starts_line || tokens[next].text.empty())) slot = Slot::line;
  symbols.placeholders.try_emplace(std::string(name), slot);
}

void add_directive(const lex::Directive& directive, Symbols& symbols) {
  add_include(directive, symbols);
  if (directive.name == "version") symbols.version = directive.argument(0);
  if (directive.name == "define") symbols.macros.emplace(directive.argument(0));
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
  if (tokens[at - 1] == "void" && name == "main") ++symbols.mains;
}

bool follows_type(const lex::TokenIndex& tokens, size_t at) {
  const lex::Token& before = tokens[at - 1];
  return before.is_identifier() && !before.in_directive && !lists_word("return else case do", before.text);
}

void add_varyings(const lex::TokenIndex& tokens, Symbols& symbols) {
  int parentheses = 0;
  bool declares_input = false;
  bool declares_output = false;
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    const lex::Token& token = tokens[i];
    if (token.in_directive) continue;
    parentheses += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    if (token == ";") declares_input = declares_output = false;
    if (parentheses != 0 || !token.is_identifier()) continue;
    declares_input |= lists_word("varying in", token.text);
    declares_output |= lists_word("varying out", token.text);
    if (!lists_word("; , [", tokens[i + 1].text)) continue;
    if (declares_input) symbols.inputs.emplace(token.text);
    if (declares_output) symbols.outputs.emplace(token.text);
  }
}

void add_values(const lex::TokenIndex& tokens, Symbols& symbols) {
  int braces = 0;
  int parentheses = 0;
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    const lex::Token& token = tokens[i];
    if (token.in_directive) continue;
    braces += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    parentheses += static_cast<int>(token == "(") - static_cast<int>(token == ")");
    if (!token.is_identifier() || tokens[i - 1] == "." || tokens[i + 1] == "(") continue;
    if (follows_type(tokens, i) || (tokens[i - 1] == "," && parentheses == 0)) {
      symbols.introduced.emplace(token.text);
    } else if (braces > 0 && !tokens[i + 1].is_identifier() && !parse_basic_type(token.text) &&
               !lists_word("return else do break continue discard true false case default", token.text)) {
      symbols.used_values.emplace(token.text);
    }
  }
}

}  // namespace

void Symbols::merge(const Symbols& other) {
  for (const auto names : {&Symbols::identifiers, &Symbols::macros, &Symbols::defined_functions, &Symbols::prototypes,
                           &Symbols::called_functions, &Symbols::inputs, &Symbols::outputs, &Symbols::declared,
                           &Symbols::uniforms, &Symbols::used_values, &Symbols::introduced})
    (this->*names).insert((other.*names).begin(), (other.*names).end());
  for (const auto& [name, values] : other.switches) switches[name].insert(values.begin(), values.end());
  placeholders.insert(other.placeholders.begin(), other.placeholders.end());
  mains += other.mains;
}

Symbols symbols_of(std::string_view text) {
  const lex::TokenIndex tokens(text);
  Symbols symbols;
  const std::vector<size_t> switched = lex::outline_of(text).branches;
  for (const lex::Directive& directive : lex::directives(tokens.tokens())) {
    add_directive(directive, symbols);
    if (std::ranges::binary_search(switched, directive.begin)) add_switches(directive, symbols);
  }
  for (const lex::Declaration& declaration : lex::find_declarations(text)) {
    if (declaration.role != lex::Role::unexplained && declaration.role != lex::Role::output)
      symbols.declared.emplace(declaration.name);
    if (declaration.role == lex::Role::uniform) symbols.uniforms.emplace(declaration.name);
  }
  add_values(tokens, symbols);
  add_varyings(tokens, symbols);
  for (size_t i = 0; i < tokens.tokens().size(); ++i) {
    add_placeholder(tokens, i, symbols);
    if (!tokens[i].is_identifier()) continue;
    symbols.identifiers.emplace(tokens[i].text);
    if (tokens[i].in_directive || tokens[i + 1] != "(" || lists_word("if for while switch return", tokens[i].text))
      continue;
    if (follows_type(tokens, i)) {
      add_function(tokens, i, symbols);
    } else {
      symbols.called_functions.emplace(tokens[i].text);
    }
  }
  return symbols;
}

}  // namespace shadertool::survey
