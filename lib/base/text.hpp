#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool {

inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
/// As in an identifier, where the underscore is one.
inline bool is_letter(char c) { return is_lower(c) || is_upper(c) || c == '_'; }
inline bool is_word_part(char c) { return is_letter(c) || is_digit(c); }

/// Parses all of `text`, whatever the locale.
template <class Number, class... Base>
std::optional<Number> parse_number(std::string_view text, Base... base) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base...);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::string_view trim(std::string_view text);
/// Keeps empty parts, so the result is never empty.
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> split_words(std::string_view text);
/// Whether `word` is among the space-separated `words`.
bool lists_word(std::string_view words, std::string_view word);
/// Whether `text` has one of the space-separated `parts`, which are in lower case, in any case.
bool has_part(std::string_view text, std::string_view parts);
std::string lowercase(std::string_view text);
/// In lower case, with its dot. Empty if the last part of `path` has none.
std::string extension_of(std::string_view path);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// "1 error", "2 errors".
std::string counted(size_t count, std::string_view noun);
/// "a", "a or b", "a, b or c".
std::string listed(std::span<const std::string> items, std::string_view conjunction);
/// "a, b and c", or "a, b, c and 7 more".
std::string some_of(std::vector<std::string> items);
inline constexpr size_t most_items_listed = 4;

/// Replaces bytes that are not UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);
/// Valid UTF-8 in which no code point can steer a terminal or reorder a line. Keeps the count of code points.
std::string printable(std::string_view text);
/// For the text or an attribute of HTML or XML. Printable, but with its line ends.
std::string markup_escaped(std::string_view text);
/// A path as a URI has it, and back. A `%` that two hexadecimal digits do not follow stays.
std::string percent_encoded(std::string_view path);
std::string percent_decoded(std::string_view path);
/// Inline code in Markdown, which no character of the text can end.
std::string markdown_code(std::string_view text);
bool is_utf16(std::string_view bytes);
/// Without the BOM. Empty if `bytes` are not valid UTF-16.
std::string utf16_to_utf8(std::string_view bytes);
bool is_ascii(std::string_view text);
size_t count_code_points(std::string_view text);

}  // namespace shadertool
