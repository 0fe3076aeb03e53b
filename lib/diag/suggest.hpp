#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool {

/// The candidate that `name` is most likely a slip for, if any is near enough. The earliest wins a tie.
std::optional<std::string> closest(std::string_view name, const std::vector<std::string>& candidates);

/// "; did you mean 'x'?" to end a message with, or nothing.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

template <class Range>
std::vector<std::string> names_of(const Range& range) {
  std::vector<std::string> names;
  names.reserve(std::size(range));
  for (const auto& item : range) names.emplace_back(item.name);
  return names;
}

}  // namespace shadertool
