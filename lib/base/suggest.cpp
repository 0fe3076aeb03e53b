#include "base/suggest.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

#include "base/text.hpp"

namespace shadertool {
namespace {

constexpr size_t longest_compared = 200;
/// To each side of where a name would stand among the sorted candidates.
constexpr std::ptrdiff_t neighbors_compared = 16;

std::string reversed(const std::string& text) { return {text.rbegin(), text.rend()}; }

}  // namespace

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> cells(3 * (b.size() + 1));
  std::span<size_t> two_above = std::span(cells).first(b.size() + 1);
  std::span<size_t> above = std::span(cells).subspan(b.size() + 1, b.size() + 1);
  std::span<size_t> row = std::span(cells).last(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  for (size_t i = 1; i <= a.size(); ++i) {
    std::swap(two_above, above);
    std::swap(above, row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

std::string folded_name(std::string_view name) { return replace_all(lowercase(name), "_", ""); }

std::optional<std::string> closest(std::string_view name, const std::vector<std::string>& candidates) {
  if (name.size() > longest_compared) return std::nullopt;
  const std::string wanted = folded_name(name);
  size_t to_beat = std::min<size_t>(wanted.size() / 3, 4) + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    const std::string offered = folded_name(candidate);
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

Suggester::Suggester(std::vector<std::string> candidates) : candidates_(std::move(candidates)) {
  for (size_t i = 0; i < candidates_.size(); ++i) {
    by_start_.emplace_back(folded_name(candidates_[i]), i);
    by_end_.emplace_back(reversed(by_start_.back().first), i);
  }
  std::ranges::sort(by_start_);
  std::ranges::sort(by_end_);
}

std::optional<std::string> Suggester::closest(std::string_view name) const {
  std::set<size_t> near;
  const auto add_neighbors = [&](const Keys& keys, const std::string& key) {
    const std::ptrdiff_t at = std::ranges::lower_bound(keys, key, {}, &Keys::value_type::first) - keys.begin();
    const auto last = keys.begin() + std::min(at + neighbors_compared, std::ssize(keys));
    for (auto known = keys.begin() + std::max<std::ptrdiff_t>(at - neighbors_compared, 0); known != last; ++known)
      near.insert(known->second);
  };
  add_neighbors(by_start_, folded_name(name));
  add_neighbors(by_end_, reversed(folded_name(name)));
  std::vector<std::string> compared;
  compared.reserve(near.size());
  for (const size_t index : near) compared.push_back(candidates_[index]);
  return shadertool::closest(name, compared);
}

}  // namespace shadertool
