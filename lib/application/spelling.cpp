#include "application/spelling.hpp"

#include <array>

#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "host/facts.hpp"

namespace shadertool::application {
namespace {

constexpr std::array wildcards{host::any_text, host::any_number, '\0'};

bool is_word_edge(std::string_view name, size_t at) {
  if (at == 0 || at >= name.size()) return true;
  const char before = name[at - 1];
  return !(is_digit(before) && is_digit(name[at])) && !(is_lower(name[at]) && (is_lower(before) || is_upper(before)));
}

/// Of the first and the last half of `word`, as those of a name of `length`.
std::array<size_t, 2> keys_of(std::string_view word, size_t length) {
  const size_t half = std::min((length - 1) / 2, word.size());
  const std::hash<std::string_view> hash;
  return {hash(word.substr(0, half)) + 2 * length, hash(word.substr(word.size() - half)) + 2 * length + 1};
}

/// `a` and `b` differ from `at` on, and `a` is not the longer one.
Slip single_edit(std::string_view a, std::string_view b, size_t at) {
  constexpr size_t long_word = 5;
  const bool is_inside = at > 0 && at + 1 < b.size();
  if (a.size() + 1 == b.size() && a.substr(at) == b.substr(at + 1)) {
    if (is_digit(b[at])) return Slip::loose;
    const bool is_doubled = at > 0 && b[at] == b[at - 1];
    return (is_doubled && a.size() > 3) || (is_inside && b.size() >= long_word) ? Slip::typo : Slip::near;
  }
  if (a.size() != b.size()) return Slip::none;
  if (a.substr(at + 1) == b.substr(at + 1)) {
    if (is_digit(a[at]) || is_digit(b[at]) || !is_inside) return Slip::loose;
    return a.size() > long_word + 1 ? Slip::typo : Slip::near;
  }
  const bool is_swapped = a[at] == b[at + 1] && a[at + 1] == b[at] && a.substr(at + 2) == b.substr(at + 2);
  return !is_swapped ? Slip::none : a.size() > 3 ? Slip::typo : Slip::near;
}

}  // namespace

std::string without_indices(std::string_view path) {
  std::string name;
  for (const std::string_view part : split(path, '.'))
    name.append(name.empty() ? "" : ".").append(part.substr(0, part.find('[')));
  return name;
}

bool has_wildcard(std::string_view name) {
  return std::ranges::any_of(name, [](char c) { return c == host::any_text || c == host::any_number; });
}

bool can_spell(std::string_view pattern, std::string_view name) {
  if (!name.starts_with(pattern.substr(0, pattern.find_first_of(wildcards.data()))) ||
      !name.ends_with(pattern.substr(pattern.find_last_of(wildcards.data()) + 1)))
    return false;
  // For each length, whether the pattern so far can spell that much of the name.
  std::vector<bool> reached(name.size() + 1);
  reached[0] = true;
  for (const char part : pattern) {
    std::vector<bool> next(reached.size());
    bool is_open = false;
    for (size_t at = 0; at <= name.size(); ++at) {
      const char last = at > 0 ? name[at - 1] : '\0';
      if (part == host::any_text) {
        is_open |= reached[at] && is_word_edge(name, at);
        next[at] = is_open && is_word_edge(name, at);
      } else if (at > 0) {
        next[at] = part == host::any_number ? is_digit(last) && (reached[at - 1] || next[at - 1])
                                            : reached[at - 1] && last == part;
      }
    }
    reached = std::move(next);
  }
  return reached.back();
}

Slip slip_between(std::string_view written, std::string_view meant) {
  const std::string one = folded_name(written);
  const std::string other = folded_name(meant);
  if (written == meant) return Slip::none;
  if (one == other) return Slip::near;
  const std::string_view shorter = one.size() <= other.size() ? one : other;
  const std::string_view longer = one.size() <= other.size() ? other : one;
  if (shorter.size() < 3) return Slip::none;
  const auto at = static_cast<size_t>(std::ranges::mismatch(shorter, longer).in1 - shorter.begin());
  if (const Slip slip = single_edit(shorter, longer, at); slip != Slip::none) {
    // `lightXPos` and `lightYPos`, or `uTint` and `aTint`.
    const bool is_one_letter_off = written.size() == meant.size() &&
                                   is_upper(*std::ranges::mismatch(written, meant).in1) &&
                                   shorter.substr(std::min(at + 1, shorter.size())) == longer.substr(at + 1);
    return is_one_letter_off ? Slip::loose : slip;
  }
  constexpr size_t shortest_with_two_edits = 7;
  return shorter.size() >= shortest_with_two_edits && edit_distance(shorter, longer) == 2 ? Slip::loose : Slip::none;
}

void NearNames::add(std::string_view name) {
  const std::string key = folded_name(name);
  if (key.empty()) return;
  for (const size_t half : keys_of(key, key.size())) by_half_[half].push_back(name);
}

std::vector<std::string_view> NearNames::near(std::string_view word) const {
  const std::string key = folded_name(word);
  std::vector<std::string_view> names;
  for (size_t length = std::max<size_t>(key.size(), 2) - 1; length <= key.size() + 1; ++length) {
    for (const size_t half : keys_of(key, length)) {
      if (const auto found = by_half_.find(half); found != by_half_.end()) append(names, found->second);
    }
  }
  sort_distinct(names);
  return names;
}

}  // namespace shadertool::application
