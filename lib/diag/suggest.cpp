#include "diag/suggest.hpp"

#include <algorithm>
#include <numeric>

#include "diag/text.hpp"

namespace shadertool {
namespace {

constexpr size_t longest_compared = 200;

/// Edits between two words, where swapping neighbors is one edit.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> two_above(b.size() + 1);
  std::vector<size_t> above(b.size() + 1);
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

/// Case and underscores are the commonest slips, so they cost nothing.
std::string folded(std::string_view name) { return replace_all(lowercase(name), "_", ""); }

}  // namespace

std::optional<std::string> closest(std::string_view name, const std::vector<std::string>& candidates) {
  if (name.size() > longest_compared) return std::nullopt;
  const std::string wanted = folded(name);
  size_t to_beat = std::min<size_t>(wanted.size() / 3, 4) + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    const std::string offered = folded(candidate);
    const auto [shorter, longer] = std::minmax({wanted.size(), offered.size()});
    if (candidate == name || longer - shorter >= to_beat) continue;
    if (const size_t distance = edit_distance(wanted, offered); distance < to_beat) {
      to_beat = distance;
      best = candidate;
    }
  }
  return best;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates) {
  const auto guess = closest(name, candidates);
  return guess ? "; did you mean '" + *guess + "'?" : "";
}

}  // namespace shadertool
