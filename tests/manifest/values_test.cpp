#include "manifest/values.hpp"

#include "base/format.hpp"

#include "support/property.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {
namespace {

manifest::ParsedValues parse(std::string_view text, std::string_view type) {
  return manifest::parse_values(text, *parse_basic_type(type));
}

TEST(Values, TakeEverySpellingOfANumber) {
  EXPECT_THAT(parse(" 1.,\n+0, .5 ,-1e1", "vec4").values, ElementsAre(1, 0, 0.5, -10));
  EXPECT_THAT(parse("true, false, 1, 0", "bvec2").values, ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(parse("4294967295", "uint").values, ElementsAre(4294967295.0));
}

TEST(Values, NameTheCauseOfAMisfit) {
  const std::vector<std::array<const char*, 3>> cases{
      {"", "float", "found 0 values"},      {"1, 2, 3", "vec2", "a multiple"},   {"1, 2,", "vec2", "extra comma"},
      {"0,5; 0,5", "vec2", "semicolons"},   {"1 2", "vec2", "comma is missing"}, {"0.5f", "float", "write '0.5'"},
      {"nan", "float", "not a number"},     {"1e39", "float", "too large"},      {"1.5", "int", "whole number"},
      {"2147483648", "int", "fits an int"}, {"-1", "uint", "fits a uint"},       {"-1", "sampler2D", "unit"},
      {"yes", "bool", "true, false"},       {"+-1", "float", "not a number"}};
  for (const auto& [text, type, problem] : cases) EXPECT_THAT(parse(text, type).problem, HasSubstr(problem)) << text;
}

TEST(ValuesProperty, PrintedNumbersReadBackWhateverThePadding) {
  expect_property(300, [] {
    const auto floats = *rc::gen::nonEmpty<std::vector<float>>();
    const auto integers = *rc::gen::nonEmpty<std::vector<std::int32_t>>();
    const auto separator = *rc::gen::element<std::string>(",", ", ", "\t,\r\n  ");
    const std::vector<double> wide(floats.begin(), floats.end());
    RC_ASSERT(parse(fmt::to_string(fmt::join(wide, separator)), "float").values == wide);
    RC_ASSERT(parse(fmt::to_string(fmt::join(integers, separator)), "int").values ==
              std::vector<double>(integers.begin(), integers.end()));
  });
}

TEST(ValuesProperty, OnlyWholeMultiplesFit) {
  expect_property(200, [] {
    const auto type = *rc::gen::element<std::string>("vec2", "ivec3", "bvec4", "mat3", "mat4x2");
    const std::vector<int> ones(*rc::gen::inRange<size_t>(0, 40), 1);
    const bool fits = !ones.empty() && ones.size() % parse_basic_type(type)->components() == 0;
    RC_ASSERT(parse(fmt::to_string(fmt::join(ones, ",")), type).problem.empty() == fits);
  });
}

TEST(ValuesProperty, AnyTextGivesValuesOrAProblem) {
  expect_property(500, [] {
    const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("0123456789.,;+-efx \n")));
    const manifest::ParsedValues parsed = parse(text, "vec2");
    RC_ASSERT(parsed.values.empty() != parsed.problem.empty());
  });
}

}  // namespace
}  // namespace shadertool::test
