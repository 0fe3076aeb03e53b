#include "lex/outline.hpp"

#include "base/text.hpp"
#include "lex/branches.hpp"
#include "lex/conditions.hpp"
#include "model/fixed_function.hpp"

namespace shadertool::lex {
namespace {

/// `begin` and `end` are those of all the text's tokens.
std::string_view guard_of(const std::vector<Directive>& all, size_t begin, size_t end) {
  if (all.empty() || all.front().begin != begin) return "";
  int depth = 0;
  for (const Directive& directive : all) {
    if (lists_word("if ifdef ifndef", directive.name)) ++depth;
    if (directive.name == "endif") --depth;
    if (depth == 1 && lists_word("else elif", directive.name)) return "";
    if (depth == 0) return directive.end == end ? tested_guard(all.front()) : "";
  }
  return "";
}

void note_word(std::string_view word, Outline& outline) {
  outline.names_its_position |= word == "__LINE__" || word == "__FILE__";
  if (outline.fixed_function_word.empty() && is_fixed_function_builtin(word)) outline.fixed_function_word = word;
  const bool points_to_es =
      word == "precision" || word == "lowp" || word == "mediump" || word == "highp" || word == "GL_ES";
  if (outline.es_word.empty() && points_to_es) outline.es_word = word;
}

}  // namespace

std::optional<Directive> as_include(const Directive& directive, std::string_view custom) {
  if (directive.name == "include") return directive;
  if (directive.name.empty() || !custom.starts_with(directive.name)) return std::nullopt;
  const std::vector<std::string_view> words = split_words(custom);
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] != (i == 0 ? directive.name : directive.argument(i - 1))) return std::nullopt;
  }
  return Directive{"include", directive.arguments.subspan(words.size() - 1), directive.begin, directive.end};
}

std::optional<IncludeName> include_name(const Directive& directive, bool may_be_bare) {
  if (directive.arguments.empty()) return std::nullopt;
  const Token& first = directive.arguments.front();
  std::string_view written(first.text.data(), directive.end - first.offset);
  if (may_be_bare && written.ends_with(';')) written.remove_suffix(1);
  if (may_be_bare && written.starts_with('(') && written.ends_with(')'))
    written = trim(written.substr(1, written.size() - 2));
  if (may_be_bare && !written.empty() && written.find_first_of("\"<") == std::string_view::npos)
    return IncludeName{replace_all(replace_all(written, "\\", "/"), "'", ""), true, first.offset};
  const bool quoted = written.starts_with('"') && written.ends_with('"');
  if (written.size() < 3 || !(quoted || (written.starts_with('<') && written.ends_with('>')))) return std::nullopt;
  return IncludeName{replace_all(written.substr(1, written.size() - 2), "\\", "/"), quoted, first.offset};
}

Outline outline_of(std::string_view text) {
  Outline outline;
  Lexer lexer(text);
  size_t begin = text.size();
  size_t end = 0;
  bool in_include = false;
  while (const auto token = lexer.next()) {
    begin = std::min(begin, token->offset);
    end = token->end();
    in_include = token->in_directive && !token->starts_line && (in_include || *token == "include");
    if (token->in_directive) outline.directive_tokens.push_back(*token);
    if (token->is_identifier() && !in_include) note_word(token->text, outline);
  }
  const std::vector<Directive> all = directives(outline.directive_tokens);
  outline.branches = switched_branches(text, outline.directive_tokens);
  outline.guard = guard_of(all, begin, end);
  outline.is_once =
      std::ranges::any_of(all, [](const Directive& one) { return one.name == "pragma" && one.argument(0) == "once"; });
  return outline;
}

}  // namespace shadertool::lex
