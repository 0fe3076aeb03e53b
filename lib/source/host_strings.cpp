#include "source/host_strings.hpp"

#include <array>

#include "diag/text.hpp"
#include "lex/tokens.hpp"

namespace shadertool::source {
namespace {

using lex::Token;

bool is_stringifier(const Token& token) { return lists_word("STRINGIFY SHADER_STRING", token.text); }
bool is_raw_prefix(const Token& token) { return token == "R" || token == "u8R"; }

/// Like `lex::tokenize`, with each raw string, prefix and all, as one token and without character literals.
std::vector<Token> host_tokens(std::string_view text) {
  std::vector<Token> tokens;
  lex::Lexer lexer(text);
  lexer.seek(text.starts_with(utf8_bom) ? utf8_bom.size() : 0);
  while (auto token = lexer.next()) {
    const std::string_view rest = text.substr(token->end());
    if (const size_t open = rest.substr(0, 18).find('(');
        is_raw_prefix(*token) && rest.starts_with('"') && open != std::string_view::npos) {
      const std::string closing = ")" + std::string(rest.substr(1, open - 1)) + '"';
      const size_t close = rest.find(closing, open);
      if (close == std::string_view::npos) break;
      token->kind = lex::Kind::string;
      token->text = text.substr(token->offset, token->text.size() + close + closing.size());
      lexer.seek(token->end());
    } else if (*token == "'" && (rest.starts_with("\"'") || rest.starts_with("\\\"'"))) {
      lexer.seek(token->end() + rest.find('\'') + 1);
    }
    const bool is_prefix = (*token == "@" || *token == "u8") && rest.starts_with('"');
    if (!is_prefix) tokens.push_back(*token);
  }
  return tokens;
}

struct Escape {
  size_t length;
  std::string value;
};

/// `text` starts with the backslash.
Escape read_escape(std::string_view text) {
  if (text.starts_with("\\\r\n")) return {3, ""};
  if (text.size() < 2 || text[1] == '\n') return {std::min<size_t>(2, text.size()), ""};
  const bool hexadecimal = text[1] == 'x';
  std::string_view digits = text.substr(hexadecimal ? 2 : 1, hexadecimal ? 2 : 3);
  digits = digits.substr(0, digits.find_first_not_of(hexadecimal ? "0123456789abcdefABCDEF" : "01234567"));
  if (const auto code = parse_number<unsigned>(digits, hexadecimal ? 16 : 8)) {
    return {digits.size() + (hexadecimal ? 2 : 1), std::string(1, static_cast<char>(*code))};
  }
  constexpr std::string_view letters = "ntrvf";
  const size_t known = letters.find(text[1]);
  return {2, std::string(1, known == std::string_view::npos ? text[1] : "\n\t\r\v\f"[known])};
}

class StringFinder {
 public:
  explicit StringFinder(FilePtr file) : file_(std::move(file)), tokens_(host_tokens(file_->text())) {}

  std::vector<HostString> find() && {
    while (at_ < tokens_.size()) {
      if (starts_piece(at_) || (is_string_macro(at_) && starts_piece(at_ + 1))) {
        read_string();
      } else {
        ++at_;
      }
    }
    return std::move(strings_);
  }

 private:
  [[nodiscard]] const Token& token(size_t index) const {
    static constexpr Token none{lex::Kind::punctuation};
    return index < tokens_.size() ? tokens_[index] : none;
  }

  [[nodiscard]] bool starts_piece(size_t index) const {
    if (token(index - 1) == "include" || token(index - 1) == "import" || token(index - 1) == "define") return false;
    return token(index).kind == lex::Kind::string || (is_stringifier(token(index)) && token(index + 1) == "(");
  }

  [[nodiscard]] bool is_string_macro(size_t index) const {
    return token(index).is_identifier() && token(index - 1) != "define" && !token(index).in_directive &&
           (token(index - 1) == "=" || find_named(strings_, token(index).text) != nullptr);
  }

  /// The `x` of `x = `, `x[] = `, `x(`, `x{` and `#define x`.
  [[nodiscard]] std::string holder_name() const {
    size_t index = at_ - 1;
    if (token(index - 1) == "define") return std::string(token(index).text);
    if (!lists_word("= ( {", token(index).text)) return "";
    if (token(index) != "=" && token(index - 1) == "=") --index;
    --index;
    if (token(index) == "]") index -= token(index - 1) == "[" ? 2U : 3U;
    return token(index).is_identifier() ? std::string(token(index).text) : "";
  }

  void read_string() {
    HostString string{holder_name()};
    const size_t first = at_;
    const bool in_macro = token(first).in_directive;
    while (at_ < tokens_.size() &&
           (at_ == first || !token(at_).starts_line || !(in_macro || token(at_).in_directive))) {
      const Token& piece = token(at_);
      if (piece.kind == lex::Kind::string) {
        append_literal(string.text, piece);
      } else if (starts_piece(at_)) {
        append_stringified(string.text);
      } else if (const HostString* macro = piece.is_identifier() ? find_named(strings_, piece.text) : nullptr) {
        string.text.append(macro->text);
      } else if (piece.is_identifier() && starts_piece(at_ + 1)) {
        string.unknown_macro = {std::string(piece.text), span(piece.offset, piece.end())};
      } else {
        break;
      }
      ++at_;
    }
    strings_.push_back(std::move(string));
  }

  [[nodiscard]] Span span(size_t begin, size_t end) const { return {file_, begin, end - begin}; }

  void append_literal(MappedText& out, const Token& literal) const {
    if (!literal.text.starts_with('"')) {
      const size_t open = literal.text.find('(');
      const size_t closing_length = open - literal.text.find('"') + 1;
      return out.append_verbatim(span(literal.offset + open + 1, literal.end() - closing_length));
    }
    const std::string_view text = std::string_view(file_->text()).substr(0, literal.end() - 1);
    for (size_t at = literal.offset + 1; at < text.size();) {
      const size_t backslash = std::min(text.find('\\', at), text.size());
      if (backslash > at) out.append_verbatim(span(at, backslash));
      if (backslash == text.size()) break;
      const Escape escape = read_escape(text.substr(backslash));
      at = backslash + escape.length;
      if (!escape.value.empty()) out.append_generated(escape.value, {span(backslash, at)});
    }
  }

  /// The C preprocessor joins the lines of a stringified argument, so only a written `\n` ends a line. Directives that
  /// start a line of the host file stay on lines of their own. Leaves `at_` on the closing parenthesis.
  void append_stringified(MappedText& out) {
    at_ += 2;
    const size_t first = at_;
    for (int depth = 0; at_ < tokens_.size() && (depth > 0 || token(at_) != ")"); ++at_) {
      const Token& part = token(at_);
      const Token& before = token(at_ - 1);
      if (part == "(" || part == ")") depth += part == "(" ? 1 : -1;
      if (at_ > first && before.end() < part.offset) {
        const bool around_directive = part.starts_line && (part.in_directive || before.in_directive);
        out.append_generated(around_directive ? "\n" : " ", {span(before.end(), before.end())});
      }
      if (part == "\\" && token(at_ + 1).offset == part.end()) {
        const Escape escape = read_escape(std::string_view(file_->text()).substr(part.offset));
        out.append_generated(escape.value, {span(part.offset, part.end())});
        const size_t end = token(++at_).end();
        if (part.offset + escape.length < end) out.append_verbatim(span(part.offset + escape.length, end));
      } else {
        out.append_verbatim(span(part.offset, part.end()));
      }
    }
  }

  FilePtr file_;
  std::vector<Token> tokens_;
  size_t at_ = 0;
  std::vector<HostString> strings_;
};

}  // namespace

bool HostString::has_main() const {
  if (!contains(text.text(), "main")) return false;
  const std::vector<Token> tokens = lex::tokenize(text.text());
  const auto starts_main = [](const Token& type, const Token& function) {
    return type == "void" && function.text.starts_with("main");
  };
  return contains(text.text(), "{") && std::adjacent_find(tokens.begin(), tokens.end(), starts_main) != tokens.end();
}

bool has_host_extension(const std::filesystem::path& path) {
  return lists_word(".h .hh .hpp .hxx .inl .inc .c .cc .cpp .cxx .m .mm", lowercase(path.extension().string()));
}

bool is_host_code(const SourceFile& file) {
  const std::string& text = file.text();
  if (!contains(text, "\"") && !contains(text, "STRINGIFY") && !contains(text, "SHADER_STRING")) return false;
  // GLSL has no strings outside directives, though a stray quote does not make it C.
  const bool named_as_host = has_host_extension(file.path());
  const std::vector<Token> tokens = host_tokens(text);
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool is_string = tokens[i].kind == lex::Kind::string || is_stringifier(tokens[i]);
    if (is_string && !tokens[i].in_directive && (named_as_host || i == 0)) return true;
    if (named_as_host && is_string && i >= 2 && tokens[i - 2] == "define") return true;
    if (i > 0 && tokens[i] == "*" && lists_word("char GLchar NSString", tokens[i - 1].text)) return true;
  }
  return false;
}

std::vector<HostString> host_strings(const FilePtr& file) { return StringFinder(file).find(); }

}  // namespace shadertool::source
