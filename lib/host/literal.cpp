#include "host/literal.hpp"

#include "base/text.hpp"

namespace shadertool::host {
namespace {

constexpr size_t longest_prefix = 3;
constexpr size_t longest_fence = 16;
constexpr int deepest_interpolation = 16;
constexpr std::string_view hexadecimal_digits = "0123456789abcdefABCDEF";

size_t line_end_length(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return text.starts_with('\n') || text.starts_with('\r') ? 1 : 0;
}

/// How many of `mark` stand at `at`, as far as a fence may reach.
size_t fence_length(std::string_view text, size_t at, char mark) {
  const std::string_view fence = text.substr(at, longest_fence);
  return std::min(fence.find_first_not_of(mark), fence.size());
}

size_t end_of_body(std::string_view text, size_t at, std::string_view closing, Traits traits, int depth);

/// Behind the brace that closes the one at `open`.
size_t end_of_interpolation(std::string_view text, size_t open, Traits traits, int depth) {
  int level = 0;
  for (size_t at = open; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '{' || c == '}') level += c == '{' ? 1 : -1;
    if (level == 0) return at + 1;
    if (c == '\n' && (traits & spans_lines) == 0) return at;
    if ((c == '"' || c == '\'' || c == '`') && depth < deepest_interpolation) {
      const Traits inner = c == '`' ? guards | spans_lines | dollar_braces : guards;
      at = end_of_body(text, at + 1, text.substr(at, 1), inner, depth + 1);
    }
  }
  return text.size();
}

/// Where `closing` stands, or else where the body has to end.
size_t end_of_body(std::string_view text, size_t at, std::string_view closing, Traits traits, int depth) {
  const auto is = [&](Traits any) { return (traits & any) != 0; };
  while (at < text.size()) {
    const char c = text[at];
    if (c == closing.front() && text.substr(at).starts_with(closing)) {
      if (!is(doubles_quotes) || text.substr(at + 1, 1) != closing) return at;
      at += 2;
    } else if (c == '\\' && is(guards)) {
      at += 1 + std::max<size_t>(1, line_end_length(text.substr(at + 1)));
    } else if ((c == '\n' || c == '\r') && !is(spans_lines)) {
      return at;
    } else if (c == '$' && is(dollar_braces) && text.substr(at + 1, 1) == "{") {
      at = end_of_interpolation(text, at + 1, traits, depth);
    } else {
      ++at;
    }
  }
  return text.size();
}

Literal read_body(std::string_view text, size_t body, std::string_view closing, Traits traits) {
  const size_t body_end = end_of_body(text, body, closing, traits, 0);
  const bool is_closed = text.substr(body_end).starts_with(closing);
  if ((traits & skips_first_line_end) != 0) {
    const size_t filled = std::min((traits & level_fence) != 0 ? body : text.find_first_not_of(" \t", body), body_end);
    if (const size_t length = line_end_length(text.substr(filled))) body = filled + length;
  }
  return {body, body_end, body_end + (is_closed ? closing.size() : 0), traits, is_closed};
}

/// `at` is behind the prefix.
std::optional<Literal> read_quoted(std::string_view text, size_t at, const Quote& quote, const Prefix& prefix) {
  const Traits traits = (quote.traits | prefix.adds) & ~prefix.removes;
  const size_t hashes = (traits & hash_fence) != 0 ? fence_length(text, at, '#') : 0;
  // In C#, `@"""` opens a string that starts with a quote.
  if (!text.substr(at + hashes).starts_with(quote.mark) || ((traits & doubles_quotes) != 0 && quote.mark.size() > 1))
    return std::nullopt;
  const size_t body = at + hashes + quote.mark.size();
  if ((traits & level_fence) != 0) {
    const size_t level = fence_length(text, body, '=');
    if (text.substr(body + level, 1) != "[") return std::nullopt;
    return read_body(text, body + level + 1, "]" + std::string(level, '=') + "]", traits);
  }
  if ((traits & word_fence) != 0) {
    const size_t word = text.substr(body, longest_fence + 1).find('(');
    if (word == std::string_view::npos) return std::nullopt;
    return read_body(text, body + word + 1, ")" + std::string(text.substr(body, word)) + '"', traits);
  }
  return read_body(text, body, std::string(quote.mark).append(hashes, '#'), traits);
}

Piece read_interpolation(std::string_view text, size_t at, size_t open, Traits traits) {
  const size_t end = end_of_interpolation(text, open, traits, 0);
  const std::string_view inside = text.substr(open + 1, end - open - 1);
  return {Piece::Kind::interpolation, at, end,
          std::string(trim(inside.ends_with('}') ? inside.substr(0, inside.size() - 1) : inside))};
}

/// The escape or interpolation at `at`, if there is one. `text` ends with the body.
std::optional<Piece> read_special(std::string_view text, size_t at, const Literal& literal) {
  const char c = text[at];
  const char next = at + 1 < text.size() ? text[at + 1] : '\0';
  if (c == '\\' && literal.has(escapes)) {
    Piece escape = read_escape(text, at);
    if (escape.value.empty() && literal.has(joins_tightly))
      escape.end = std::min(text.find_first_not_of(" \t\r\n", escape.end), text.size());
    return escape;
  }
  const bool is_doubled =
      c == next && (c == '"' ? literal.has(doubles_quotes) : (c == '{' || c == '}') && literal.has(braces));
  if (is_doubled) return Piece{Piece::Kind::escape, at, at + 2, std::string(1, c)};
  if (c == '{' && literal.has(braces)) return read_interpolation(text, at, at, literal.traits);
  if (c != '$') return std::nullopt;
  if (next == '{' && literal.has(dollar_braces)) return read_interpolation(text, at, at + 1, literal.traits);
  if (!is_letter(next) || !literal.has(dollar_names)) return std::nullopt;
  const std::string_view rest = text.substr(at + 1);
  const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_word_part));
  return Piece{Piece::Kind::interpolation, at, at + 1 + name.size(), name};
}

}  // namespace

std::optional<Literal> read_literal(const Syntax& syntax, std::string_view text, size_t at) {
  static constexpr Prefix none;
  const std::string_view start = text.substr(at, longest_prefix + 1);
  const size_t length = start.find_first_of("\"'`[#");
  if (length == std::string_view::npos) return std::nullopt;
  const Prefix* prefix = length == 0 ? &none : nullptr;
  for (const Prefix& known : syntax.prefixes) {
    if (lists_word(known.spellings, start.substr(0, length))) prefix = &known;
  }
  if (prefix == nullptr) return std::nullopt;
  for (const Quote& quote : syntax.quotes) {
    if (const auto literal = read_quoted(text, at + length, quote, *prefix)) return literal;
  }
  return std::nullopt;
}

Piece read_escape(std::string_view text, size_t at) {
  const auto escape = [&](size_t length, std::string value) {
    return Piece{Piece::Kind::escape, at, std::min(at + length, text.size()), std::move(value)};
  };
  const std::string_view rest = text.substr(at + 1);
  if (rest.empty() || line_end_length(rest) > 0) return escape(1 + line_end_length(rest), "");
  const bool is_octal = rest.front() != 'x' && rest.front() != 'u';
  std::string_view digits = is_octal ? rest.substr(0, 3) : rest.substr(1, rest.front() == 'x' ? 2 : 4);
  digits = digits.substr(0, digits.find_first_not_of(is_octal ? "01234567" : hexadecimal_digits));
  if (const auto code = parse_number<unsigned>(digits, is_octal ? 8 : 16)) {
    const bool is_byte = rest.front() != 'u' || *code < 0x80;
    return escape(digits.size() + (is_octal ? 1 : 2), is_byte ? std::string(1, static_cast<char>(*code)) : "\uFFFD");
  }
  const size_t known = std::string_view("ntrvf").find(rest.front());
  return escape(2, std::string(1, known == std::string_view::npos ? rest.front() : "\n\t\r\v\f"[known]));
}

std::vector<Piece> pieces_of(std::string_view text, const Literal& literal) {
  text = text.substr(0, literal.body_end);
  std::vector<Piece> pieces;
  size_t plain = literal.body;
  for (size_t at = plain; at < text.size();) {
    auto special = is_word_part(text[at]) ? std::nullopt : read_special(text, at, literal);
    if (!special) {
      ++at;
      continue;
    }
    if (plain < at) pieces.push_back({Piece::Kind::verbatim, plain, at});
    plain = at = special->end;
    pieces.push_back(std::move(*special));
  }
  if (plain < text.size()) pieces.push_back({Piece::Kind::verbatim, plain, text.size()});
  return pieces;
}

void append_piece(MappedText& out, const FilePtr& file, const Piece& piece) {
  const Span span{file, piece.begin, piece.end - piece.begin};
  if (piece.kind != Piece::Kind::escape) return out.append_verbatim(span);
  if (!piece.value.empty()) out.append_generated(piece.value, {span});
}

}  // namespace shadertool::host
