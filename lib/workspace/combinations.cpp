#include "workspace/combinations.hpp"

#include <cstdint>
#include <functional>
#include <numeric>

#include "base/ranges.hpp"

namespace shadertool::workspace {
namespace {

constexpr size_t unchosen = SIZE_MAX;
/// Exclusions can make a puzzle of the search.
constexpr size_t most_steps = size_t{1} << 22U;
/// Of all options together, since a table holds each pair of them.
constexpr size_t most_paired_values = 1024;

/// Tries the values of each open option in turn.
class Search {
 public:
  /// Gives the values of an option in the order in which to try them.
  using Order = std::function<std::vector<size_t>(const Combination&, size_t)>;

  explicit Search(const ChoiceSpace& space) : space_(space) {}

  [[nodiscard]] bool gave_up() const { return steps_ > most_steps; }

  /// Calls `take` with each whole combination, until it returns false. Returns whether it never did.
  bool run(Combination& partial, size_t option, const Order& order,
           const std::function<bool(const Combination&)>& take) {
    if (++steps_ > most_steps) return false;
    if (!space_.allows(partial)) return true;
    while (option < partial.size() && partial[option] != unchosen) ++option;
    if (option == partial.size()) return take(partial);
    for (const size_t value : order(partial, option)) {
      partial[option] = value;
      if (!run(partial, option + 1, order, take)) return false;
    }
    partial[option] = unchosen;
    return true;
  }

  [[nodiscard]] Order as_listed() const {
    return [this](const Combination& /*partial*/, size_t option) {
      std::vector<size_t> values(space_.sizes[option]);
      std::iota(values.begin(), values.end(), 0);
      return values;
    };
  }

 private:
  const ChoiceSpace& space_;
  size_t steps_ = 0;
};

/// Starts each combination from a pair that is still missing, and gives each other option the value that adds most.
class PairCover {
 public:
  explicit PairCover(const ChoiceSpace& space) : space_(space), search_(space) {
    for (size_t option = 0; option < space.sizes.size(); ++option) {
      first_value_.push_back(option_of_.size());
      option_of_.insert(option_of_.end(), space.sizes[option], option);
    }
    is_covered_.resize(option_of_.size() * option_of_.size());
    uses_.resize(option_of_.size());
  }

  std::optional<std::vector<Combination>> run(size_t most) && {
    add(Combination(space_.sizes.size(), unchosen), search_.as_listed());
    for (size_t a = 0; a < option_of_.size(); ++a) {
      for (size_t b = a + 1; b < option_of_.size(); ++b) {
        if (option_of_[a] == option_of_[b] || is_covered_[a * option_of_.size() + b]) continue;
        Combination seed(space_.sizes.size(), unchosen);
        for (const size_t value : {a, b}) seed[option_of_[value]] = value - first_value_[option_of_[value]];
        add(std::move(seed), [this](const Combination& partial, size_t option) { return by_gain(partial, option); });
        if (search_.gave_up() || found_.size() > most) return std::nullopt;
      }
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] std::vector<size_t> by_gain(const Combination& partial, size_t option) const {
    std::vector<std::pair<size_t, size_t>> costs(space_.sizes[option]);
    for (size_t value = 0; value < costs.size(); ++value) {
      const size_t own = first_value_[option] + value;
      for (size_t other = 0; other < partial.size(); ++other)
        costs[value].first +=
            partial[other] != unchosen && is_covered_[own * option_of_.size() + first_value_[other] + partial[other]]
                ? 1U
                : 0U;
      costs[value].second = uses_[own];
    }
    std::vector<size_t> values = search_.as_listed()(partial, option);
    std::stable_sort(values.begin(), values.end(), [&](size_t a, size_t b) { return costs[a] < costs[b]; });
    return values;
  }

  void add(Combination seed, const Search::Order& order) {
    search_.run(seed, 0, order, [this](const Combination& whole) {
      for (size_t a = 0; a < whole.size(); ++a) {
        ++uses_[first_value_[a] + whole[a]];
        for (size_t b = 0; b < whole.size(); ++b)
          is_covered_[(first_value_[a] + whole[a]) * option_of_.size() + first_value_[b] + whole[b]] = true;
      }
      found_.push_back(whole);
      return false;
    });
  }

  const ChoiceSpace& space_;
  Search search_;
  /// The values of all options are numbered in one run.
  std::vector<size_t> first_value_;
  std::vector<size_t> option_of_;
  std::vector<size_t> uses_;
  std::vector<bool> is_covered_;
  std::vector<Combination> found_;
};

}  // namespace

bool holds(const Choices& choices, const Combination& combination) {
  return std::ranges::all_of(choices,
                             [&](const Choice& choice) { return has(choice.values, combination[choice.option]); });
}

bool ChoiceSpace::allows(const Combination& combination) const {
  return std::ranges::none_of(never, [&](const Choices& choices) { return holds(choices, combination); });
}

std::optional<std::vector<Combination>> ChoiceSpace::all(size_t most) const {
  if (sizes.size() > most) return std::nullopt;
  std::vector<Combination> found;
  Combination partial(sizes.size(), unchosen);
  Search search(*this);
  const bool is_whole = search.run(partial, 0, search.as_listed(), [&](const Combination& whole) {
    found.push_back(whole);
    return found.size() <= most;
  });
  return is_whole ? std::optional(std::move(found)) : std::nullopt;
}

std::optional<std::vector<Combination>> ChoiceSpace::pairs(size_t most) const {
  if (sizes.size() <= 2) return all(most);
  return std::accumulate(sizes.begin(), sizes.end(), size_t{0}) <= most_paired_values ? PairCover(*this).run(most)
                                                                                      : std::nullopt;
}

}  // namespace shadertool::workspace
