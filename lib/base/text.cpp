#include "base/text.hpp"

#include <utf8.h>

#include <functional>
#include <iterator>
#include <numeric>

#include "base/format.hpp"

namespace shadertool {
namespace {

constexpr std::string_view whitespace = " \t\r\n\v\f";
constexpr char32_t replacement_character = 0xFFFD;

char32_t harmless(char32_t code) {
  constexpr char32_t control_pictures = 0x2400;
  if (code < ' ' && code != '\t') return control_pictures + code;
  const bool control = code >= 0x7F && code <= 0x9F;
  const bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  const bool forbidden_in_xml = code == 0xFFFE || code == 0xFFFF;
  return control || reorders || forbidden_in_xml ? replacement_character : code;
}

}  // namespace

std::string_view trim(std::string_view text) {
  const size_t first = text.find_first_not_of(whitespace);
  if (first == std::string_view::npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(whitespace) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.push_back(text.substr(0, text.find_first_of(whitespace)));
  }
  return words;
}

bool lists_word(std::string_view words, std::string_view word) {
  if (word.empty()) return false;
  for (size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

bool has_part(std::string_view text, std::string_view parts) {
  const auto is_same = [](char any, char lower) { return (is_upper(any) ? any - 'A' + 'a' : any) == lower; };
  while (!parts.empty()) {
    const std::string_view part = parts.substr(0, parts.find(' '));
    if (std::search(text.begin(), text.end(), part.begin(), part.end(), is_same) != text.end()) return true;
    parts.remove_prefix(std::min(part.size() + 1, parts.size()));
  }
  return false;
}

std::string extension_of(std::string_view path) {
  const size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] == '/' ? "" : lowercase(path.substr(dot));
}

std::string percent_encoded(std::string_view path) {
  std::string uri;
  for (const char letter : path) {
    const bool is_plain = is_word_part(letter) || contains("/-.!~*'()@", {&letter, 1});
    uri += is_plain ? std::string{letter} : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return uri;
}

std::string percent_decoded(std::string_view path) {
  std::string plain;
  for (size_t at = 0; at < path.size(); ++at) {
    const auto byte = path[at] == '%' && at + 2 < path.size() ? parse_number<unsigned char>(path.substr(at + 1, 2), 16)
                                                              : std::nullopt;
    plain += byte ? static_cast<char>(*byte) : path[at];
    at += byte ? 2U : 0U;
  }
  return plain;
}

std::string markdown_code(std::string_view text) {
  std::string fence = "`";
  while (contains(text, fence)) fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || text.empty() ? " " : "", printable(text));
}

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return true;
  const auto is_zero = [&](size_t index) { return bytes[index] == '\0'; };
  return bytes.size() >= 4 && is_zero(0) != is_zero(1) && is_zero(0) == is_zero(2) && is_zero(1) == is_zero(3);
}

std::string utf16_to_utf8(std::string_view bytes) {
  const size_t high = bytes.starts_with("\xFE\xFF") || bytes.starts_with('\0') ? 0 : 1;
  const auto byte = [&](size_t index) { return static_cast<unsigned>(static_cast<unsigned char>(bytes[index])); };
  std::u16string units;
  for (size_t i = 0; i + 1 < bytes.size(); i += 2)
    units += static_cast<char16_t>(byte(i + high) << 8U | byte(i + 1 - high));
  std::string text;
  try {
    utf8::utf16to8(units.begin() + (units.starts_with(u'\uFEFF') ? 1 : 0), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return "";
  }
  return text;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
  std::string text;
  for (size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += items[i];
  }
  return text;
}

std::string some_of(std::vector<std::string> items) {
  if (items.size() > most_items_listed) {
    items[most_items_listed - 1] = fmt::format("{} more", items.size() - most_items_listed + 1);
    items.resize(most_items_listed);
  }
  return listed(items, "and");
}

bool is_ascii(std::string_view text) { return (std::reduce(text.begin(), text.end(), 0, std::bit_or()) & 0x80) == 0; }

std::string valid_utf8(std::string_view text) {
  if (is_ascii(text)) return std::string(text);
  // utfcpp throws on a sequence that the end of the input cuts short, so the input ends in a space.
  const std::string padded = std::string(text) + ' ';
  std::string valid;
  utf8::replace_invalid(padded.begin(), padded.end(), std::back_inserter(valid));
  valid.pop_back();
  return valid;
}

std::string printable(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string result;
  for (auto at = valid.begin(); at != valid.end();) {
    utf8::unchecked::append(harmless(utf8::unchecked::next(at)), std::back_inserter(result));
  }
  return result;
}

std::string markup_escaped(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split(text, '\n')) escaped += printable(line) + "\n";
  escaped.pop_back();
  for (const auto& [from, to] : {std::pair{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
    escaped = replace_all(escaped, from, to);
  return escaped;
}

size_t count_code_points(std::string_view text) {
  if (is_ascii(text)) return text.size();
  if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) return text.size();
  const std::string valid = valid_utf8(text);
  return static_cast<size_t>(utf8::unchecked::distance(valid.begin(), valid.end()));
}

}  // namespace shadertool
