#pragma once

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool {

template <class Range, class Value>
bool has(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

/// The first element whose `name` is `name`, or null.
template <class Range>
auto find_named(Range& range, std::string_view name) {
  const auto found = std::ranges::find_if(range, [&](const auto& item) { return item.name == name; });
  return found == std::end(range) ? nullptr : &*found;
}

template <class Range>
std::vector<std::string> names_of(const Range& range) {
  std::vector<std::string> names;
  names.reserve(std::size(range));
  for (const auto& item : range) names.emplace_back(item.name);
  return names;
}

/// Sorts, and leaves one of each value.
template <class Item>
void sort_distinct(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Moves `more` to the end of `items`.
template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace shadertool
