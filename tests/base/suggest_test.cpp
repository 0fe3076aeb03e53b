#include "base/suggest.hpp"

#include <gtest/gtest.h>

#include "base/format.hpp"

namespace shadertool::test {
namespace {

TEST(Suggester, FindsASlipAnywhereInANameAmongThousands) {
  std::vector<std::string> names(5000);
  for (size_t i = 0; i < names.size(); ++i) names[i] = fmt::format("material_{}_color", i);
  const Suggester suggester(names);
  for (const char* slip : {"naterial_1234_color", "materiel_1234_color", "material_1234_colour", "Material_1234_Color"})
    EXPECT_EQ(suggester.closest(slip), "material_1234_color") << slip;
  EXPECT_EQ(suggester.closest("time"), std::nullopt);
}

}  // namespace
}  // namespace shadertool::test
