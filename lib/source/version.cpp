#include "source/version.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "diag/characters.hpp"
#include "lex/tokens.hpp"

namespace shadertool::source {
namespace {

std::optional<std::string> meant_version(std::string_view written) {
  const auto words = split_words(written);
  const std::string number = words.empty() ? "" : replace_all(words.front(), ".", "");
  for (const std::string& guess :
       {number, number + " es", number + "0", number + "0 es", number.substr(0, 3) + " es"}) {
    if (parse_language(guess)) return "#version " + guess;
  }
  return std::nullopt;
}

}  // namespace

std::optional<VersionLine> find_version(const MappedText& text, Findings& findings) {
  if (!contains(text.text(), "version")) return std::nullopt;
  lex::Lexer lexer(text.text());
  std::optional<lex::Token> hash;
  size_t tokens_before = 0;
  auto token = lexer.next();
  for (; token && !(hash && !token->starts_line && *token == "version"); token = lexer.next(), ++tokens_before) {
    hash = token->starts_line && token->in_directive ? token : std::nullopt;
  }
  if (!token || !hash) return std::nullopt;

  VersionLine line{std::nullopt, hash->offset, token->end()};
  std::string written;
  for (token = lexer.next(); token && !token->starts_line; token = lexer.next()) {
    written += (written.empty() ? "" : " ") + std::string(token->text);
    line.end = token->end();
  }
  const auto fault = [&](std::string message) {
    Finding finding =
        text.map().locate(line.begin, line.end - line.begin).finding(Rule::glsl_compile, std::move(message));
    note_pasted_character(finding);
    return finding;
  };
  line.language = parse_language(written);
  line.follows_code = tokens_before > 1;
  if (line.follows_code) {
    line.misplacement = fault("#version must come first, before all code and other directives");
  } else if (line.language && line.language->at_least(Language::never, 300) &&
             text.text().find_first_not_of(" \t") < line.begin) {
    line.misplacement =
        fault(fmt::format("'#version {}' must be the very first line, before comments and blank lines", written));
  }
  if (!line.language) {
    findings.push_back(fault(fmt::format("'{}' is not a GLSL version", written)));
    findings.back().suggest(std::string_view(text.text()).substr(line.begin, line.end - line.begin),
                            meant_version(written));
  }
  return line;
}

void LanguageClues::add(const lex::Outline& outline) {
  if (fixed_function_.empty()) fixed_function_ = outline.fixed_function_word;
  if (es_.empty()) es_ = outline.es_word;
}

Language LanguageClues::language() const { return fixed_function_.empty() && !es_.empty() ? essl_100 : glsl_110; }

std::string LanguageClues::reason() const {
  const std::string& clue = fixed_function_.empty() ? es_ : fixed_function_;
  return clue.empty() ? "nothing in the program points to GLSL ES" : fmt::format("the program uses '{}'", clue);
}

}  // namespace shadertool::source
