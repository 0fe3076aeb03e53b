#include "render/search/name.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/meanings.hpp"

namespace shadertool::render {

Name::Name(std::string_view name) : text_(replace_all(lowercase(name), "_", "")), words_(name_words(name)) {
  for (const std::string& word : words_) {
    if (!number_) number_ = parse_number<size_t>(word);
  }
}

bool Name::says(std::string_view parts) const {
  return std::ranges::any_of(split_words(parts), [&](std::string_view part) {
    return part.size() <= 3 ? has(words_, part) : contains(text_, part);
  });
}

bool Name::has_word(std::string_view words) const {
  return std::ranges::any_of(words_, [&](const std::string& word) { return lists_word(words, word); });
}

bool Name::is_member() const { return contains(text_, "."); }

}  // namespace shadertool::render
