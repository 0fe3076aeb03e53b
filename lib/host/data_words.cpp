#include "host/data_words.hpp"

#include <unordered_set>

#include "base/text.hpp"
#include "model/limits.hpp"

namespace shadertool::host {

std::string without_comments(std::string_view text) {
  std::string rest(text);
  bool is_quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' || c == '\n') is_quoted = c == '"' && !is_quoted;
    if (is_quoted || (c != '<' && c != '/' && c != '#')) continue;
    const std::string_view from = text.substr(at);
    const bool stands_apart = at == 0 || contains(" \t\r\n;,", text.substr(at - 1, 1));
    size_t end = at;
    if (from.starts_with("<!--")) end = text.find("-->", at);
    if (stands_apart && from.starts_with("/*") && from.find_first_of(" *\r\n", 2) == 2) end = text.find("*/", at);
    if (stands_apart && (from.starts_with("//") || c == '#')) end = text.find_first_of("\r\n", at);
    for (; at < std::min(end, text.size()); ++at) rest[at] = text[at] == '\n' ? '\n' : ' ';
  }
  return rest;
}

void add_data_words(std::string_view text, Facts& facts) {
  const std::string plain = without_comments(text);
  std::unordered_set<std::string_view> seen;
  for (auto first = plain.begin(); (first = std::find_if(first, plain.end(), is_word_part)) != plain.end();) {
    const std::string_view word(first, std::find_if_not(first, plain.end(), is_word_part));
    const Range place{static_cast<std::uint32_t>(first - plain.begin()), static_cast<std::uint32_t>(word.size())};
    if (!is_digit(word.front()) && word.size() <= limits::name_length && seen.insert(word).second)
      facts.mentions.push_back({facts.keep(word), place, Mention::Form::word});
    first += std::ssize(word);
  }
}

}  // namespace shadertool::host
