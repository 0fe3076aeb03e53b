#include "host/tokens.hpp"

#include <array>

#include "base/text.hpp"
#include "host/scripts.hpp"

namespace shadertool::host {
namespace {

using lex::Token;

/// These keep the search for an end that never comes from taking quadratic time.
constexpr size_t longest_expression = 1024;
constexpr size_t longest_character = 12;

constexpr auto name_parts = [] {
  std::array<bool, 256> table{};
  for (size_t c = 0; c < table.size(); ++c)
    table[c] = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c >= 0x80;
  return table;
}();

bool is_name_part(char c) { return name_parts[static_cast<unsigned char>(c)]; }

/// These return 0 if `text` does not start with such a thing.
size_t character_length(std::string_view text) {
  text = text.substr(0, longest_character);
  if (text.size() < 3) return 0;
  const size_t close = text.find('\'', text[1] == '\\' ? 3 : 2);
  if (close == std::string_view::npos || contains(text.substr(0, close), "\n")) return 0;
  return text[1] == '\\' || count_code_points(text.substr(1, close - 1)) == 1 ? close + 1 : 0;
}

size_t regular_expression_length(std::string_view text) {
  bool in_class = false;
  for (size_t i = 1; i < std::min(text.size(), longest_expression) && text[i] != '\n'; ++i) {
    if (text[i] == '/' && !in_class) return i + 1;
    if (text[i] == '[' || text[i] == ']') in_class = text[i] == '[';
    if (text[i] == '\\') ++i;
  }
  return 0;
}

size_t number_length(std::string_view text) {
  size_t length = 1;
  for (; length < text.size(); ++length) {
    const char c = text[length];
    const bool is_sign = (c == '+' || c == '-') && (text[length - 1] == 'e' || text[length - 1] == 'E');
    const bool is_separator = c == '\'' && length + 1 < text.size() && is_digit(text[length + 1]);
    if (!is_word_part(c) && !is_sign && !is_separator && (c != '.' || text.substr(length, 2) == "..")) break;
  }
  return length;
}

size_t operator_length(std::string_view text) {
  const char first = text[0];
  const char second = text.size() > 1 ? text[1] : '\0';
  if (second == '=') {
    if (!contains("<>=!&|^+-*/%:~", text.substr(0, 1))) return 1;
    return text.starts_with("===") || text.starts_with("!==") ? 3 : 2;
  }
  if (first == second && contains("<>&|+-#:.", text.substr(0, 1)))
    return text.starts_with("...") || text.starts_with("<<=") || text.starts_with(">>=") ? 3 : 2;
  return (second == '>' && (first == '-' || first == '=')) || (first == '?' && second == '.') ? 2 : 1;
}

class HostLexer {
 public:
  HostLexer(const Syntax& syntax, std::string_view text, size_t begin, std::vector<Token>& tokens)
      : syntax_(syntax), text_(text), at_(begin), tokens_(tokens) {}

  void run() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (c == ' ' || c == '\t') {
        ++at_;
      } else if (is_name_part(c) && !is_digit(c)) {
        read_word();
      } else if (c >= '\n' && c <= '\r') {
        line_start_ |= c == '\n' || c == '\r';
        ++at_;
      } else if (!skip_comment() && !skip_continuation()) {
        read_other();
      }
    }
  }

 private:
  void add(lex::Kind kind, size_t length) {
    const std::string_view text = text_.substr(at_, length);
    if (line_start_) in_directive_ = text == "#" && syntax_.has(directives);
    tokens_.push_back({kind, text, at_, line_start_, in_directive_});
    line_start_ = false;
    at_ += length;
  }

  bool read_string() {
    const auto literal = read_literal(syntax_, text_, at_);
    if (literal) add(literal->is_closed ? lex::Kind::string : lex::Kind::number, literal->end - at_);
    return literal.has_value();
  }

  void read_word() {
    size_t end = at_ + 1;
    while (end < text_.size() && is_name_part(text_[end])) ++end;
    const bool may_be_prefix = end < text_.size() && (text_[end] == '"' || text_[end] == '\'' || text_[end] == '#');
    if (!may_be_prefix || !read_string()) add(lex::Kind::identifier, end - at_);
  }

  void read_other() {
    const std::string_view rest = text_.substr(at_);
    const char c = rest.front();
    if (is_digit(c) || (c == '.' && rest.size() > 1 && is_digit(rest[1])))
      return add(lex::Kind::number, number_length(rest));
    const bool may_open =
        c == '"' || c == '\'' || c == '`' || c == '@' || c == '$' || (c == '[' && syntax_.has(worded_blocks));
    if (may_open && read_string()) return;
    size_t length = c == '\'' && syntax_.has(characters) ? character_length(rest) : 0;
    if (c == '/' && syntax_.has(regular_expressions) && expects_operand()) length = regular_expression_length(rest);
    length > 0 ? add(lex::Kind::number, length) : add(lex::Kind::punctuation, operator_length(rest));
  }

  [[nodiscard]] bool expects_operand() const {
    if (tokens_.empty()) return true;
    const Token& last = tokens_.back();
    if (last.kind == lex::Kind::punctuation) return !lists_word(") ] } < ++ --", last.text);
    return lists_word("return typeof case in of else yield", last.text);
  }

  bool skip_continuation() {
    if (text_[at_] != '\\' || !(syntax_.has(macros) || syntax_.has(indented_blocks))) return false;
    const Piece escape = read_escape(text_, at_);
    if (escape.value.empty()) at_ = escape.end;
    return escape.value.empty();
  }

  bool skip_comment() {
    const std::string_view rest = text_.substr(at_);
    if (rest.front() != syntax_.line_comment.front()) return false;
    if (rest.starts_with("/*")) {
      skip_block_comment();
    } else if (!rest.starts_with(syntax_.line_comment)) {
      return false;
    } else if (const auto fenced = rest.starts_with("--[") ? read_literal(syntax_, text_, at_ + 2) : std::nullopt) {
      at_ = fenced->end;
    } else {
      while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') {
        if (!syntax_.has(macros) || !skip_continuation()) ++at_;
      }
    }
    return true;
  }

  void skip_block_comment() {
    at_ += 2;
    for (int depth = 1; depth > 0 && at_ < text_.size();) {
      const size_t close = std::min(text_.find("*/", at_), text_.size());
      for (size_t i = at_; syntax_.has(nested_comments) && i + 1 < close; ++i)
        depth += text_[i] == '/' && text_[i + 1] == '*' ? 1 : 0;
      at_ = std::min(close + 2, text_.size());
      --depth;
    }
  }

  const Syntax& syntax_;
  std::string_view text_;
  size_t at_;
  std::vector<Token>& tokens_;
  bool line_start_ = true;
  bool in_directive_ = false;
};

void add_script(const Syntax& syntax, std::string_view text, const Script& script, std::vector<Token>& tokens) {
  if (script.is_code) {
    HostLexer(syntax, text.substr(0, script.end), script.begin, tokens).run();
  } else {
    if (!script.id.empty()) {
      tokens.push_back({lex::Kind::identifier, script.id, static_cast<size_t>(script.id.data() - text.data()), true});
      tokens.push_back({lex::Kind::punctuation, "=", script.begin - 1});
    }
    // The end of the tag stands in for a quote.
    tokens.push_back(
        {lex::Kind::string, text.substr(script.begin - 1, script.end - script.begin + 1), script.begin - 1});
  }
  tokens.push_back({lex::Kind::punctuation, ";", script.end});
}

}  // namespace

std::vector<Token> host_tokens(const Syntax& syntax, std::string_view text) {
  constexpr size_t usual_token_bytes = 4;
  std::vector<Token> tokens;
  tokens.reserve(text.size() / usual_token_bytes);
  if (syntax.has(markup)) {
    for (const Script& script : find_scripts(text)) add_script(syntax, text, script, tokens);
  } else {
    HostLexer(syntax, text, text.starts_with(utf8_bom) ? utf8_bom.size() : 0, tokens).run();
  }
  return tokens;
}

Literal literal_of(const Syntax& syntax, std::string_view text, const Token& token) {
  if (const auto literal = read_literal(syntax, text.substr(0, token.end()), token.offset)) return *literal;
  // A page trims a script's text, since `#version` has to come first.
  const std::string_view body = trim(token.text.substr(1));
  const auto begin = static_cast<size_t>(body.data() - text.data());
  return {begin, begin + body.size(), token.end(), spans_lines, true};
}

}  // namespace shadertool::host
