#include "workspace/combinations.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "support/property.hpp"

namespace shadertool::workspace {
namespace {

std::set<std::array<size_t, 4>> pairs_in(const std::vector<Combination>& combinations) {
  std::set<std::array<size_t, 4>> pairs;
  for (const Combination& one : combinations) {
    for (size_t a = 0; a < one.size(); ++a) {
      for (size_t b = a; b < one.size(); ++b) pairs.insert({a, one[a], b, one[b]});
    }
  }
  return pairs;
}

ChoiceSpace any_space() {
  const auto below = [](size_t end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, end)); };
  ChoiceSpace space{std::vector<size_t>(2 + below(5))};
  for (size_t& size : space.sizes) size = 1 + below(3);
  space.never.resize(below(4));
  for (Choices& choices : space.never) {
    choices.resize(1 + below(3));
    for (Choice& choice : choices) {
      choice.option = below(space.sizes.size());
      choice.values = {below(space.sizes[choice.option])};
    }
  }
  return space;
}

TEST(Pairs, AreExactlyThoseOfAllAllowedCombinations) {
  test::expect_property(300, [] {
    const ChoiceSpace space = any_space();
    const auto few = space.pairs(4096).value();
    RC_ASSERT(std::ranges::all_of(few, [&](const Combination& one) { return space.allows(one); }));
    RC_ASSERT(pairs_in(few) == pairs_in(space.all(4096).value()));
  });
}

TEST(Pairs, OfFiftySwitchesTakeFewBuilds) {
  const auto few = ChoiceSpace{std::vector<size_t>(50, 2)}.pairs(4096).value();
  EXPECT_LT(few.size(), 20U);
  EXPECT_EQ(pairs_in(few).size(), 50U * 49 * 2 + 100);
}

}  // namespace
}  // namespace shadertool::workspace
