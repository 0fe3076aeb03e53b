#include "rules/packing.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace shadertool::rules {
namespace {

/// Every variable lies against the top or the bottom of what is left, so each column has a single free run, and its
/// length is all that needs tracking. `variables` are in packing order.
bool fits(const std::vector<Footprint>& variables, size_t rows) {
  std::array<size_t, 4> free{rows, rows, rows, rows};
  size_t below_wide = rows;
  std::array<size_t, 2> pairs{};
  for (const auto& [columns, height] : variables) {
    size_t first = 0;
    if (columns >= 3) {
      if (height > below_wide) return false;
      below_wide -= height;
    } else if (columns == 2) {
      const size_t pair = pairs[0] + height <= below_wide ? 0 : 1;
      if ((pairs.at(pair) += height) > below_wide) return false;
      first = 2 * pair;
    } else {
      // The column that leaves the least room over.
      const size_t needed = height;
      const auto* best = std::ranges::min_element(free, {}, [&](size_t room) { return room - needed; });
      if (*best < needed) return false;
      first = static_cast<size_t>(best - free.data());
    }
    for (size_t column = first; column < first + columns; ++column) free.at(column) -= height;
  }
  return true;
}

}  // namespace

size_t packed_rows(std::vector<Footprint> variables) {
  std::ranges::sort(variables, [](const Footprint& a, const Footprint& b) {
    return std::tie(a.columns, a.rows) > std::tie(b.columns, b.rows);
  });
  size_t too_few = 0;
  size_t enough = 0;
  for (const Footprint& variable : variables) enough += variable.rows;
  while (too_few + 1 < enough) {
    const size_t middle = (too_few + enough) / 2;
    (fits(variables, middle) ? enough : too_few) = middle;
  }
  return enough;
}

}  // namespace shadertool::rules
