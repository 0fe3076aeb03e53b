#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace shadertool::workspace {

/// For each option, the index of its value.
using Combination = std::vector<size_t>;

/// Some values of one option.
struct Choice {
  size_t option = 0;
  std::vector<size_t> values;
};

/// Choices that all hold.
using Choices = std::vector<Choice>;

bool holds(const Choices& choices, const Combination& combination);

/// The combinations of some options, less those that are ruled out.
struct ChoiceSpace {
  /// How many values each option has.
  std::vector<size_t> sizes;
  std::vector<Choices> never;

  [[nodiscard]] bool allows(const Combination& combination) const;
  /// With the first option changing slowest. Empty if there are more than `most`.
  [[nodiscard]] std::optional<std::vector<Combination>> all(size_t most) const;
  /// Few combinations that still have each allowed pair of values. The first is the first of `all`.
  [[nodiscard]] std::optional<std::vector<Combination>> pairs(size_t most) const;
};

}  // namespace shadertool::workspace
