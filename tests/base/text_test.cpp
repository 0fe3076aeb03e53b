#include "base/text.hpp"

#include "base/suggest.hpp"
#include "diag/mapped_text.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {
namespace {

TEST(Text, PrintableKeepsTextAndDisarmsControls) {
  EXPECT_EQ(printable("béton\tx"), "béton\tx");
  EXPECT_EQ(printable("\x1b[2J\r"), "␛[2J␍");
  EXPECT_EQ(printable("a\xE9"), "a\xEF\xBF\xBD");
  EXPECT_EQ(printable("\xC2\x9B"), "\xEF\xBF\xBD");
}

TEST(Suggest, OffersOnlyLikelySlips) {
  const Strings names{"tint", "lightColor", "x"};
  EXPECT_EQ(closest("tnit", names), "tint");
  EXPECT_EQ(closest("light_colour", names), "lightColor");
  EXPECT_EQ(closest("y", names), std::nullopt);
  EXPECT_EQ(closest("shadow", names), std::nullopt);
}

TEST(SourceFile, CountsLinesOfEveryKindAndColumnsInCodePoints) {
  const SourceFile file("f",
                        "\xEF\xBB\xBF"
                        "a\r\nb\rc\né x");
  EXPECT_EQ(file.position(3).column, 1U);
  EXPECT_EQ(file.position(file.text().find('c')).line, 3U);
  const Position last = file.position(file.text().find('x'));
  EXPECT_EQ(std::pair(last.line, last.column), std::pair(size_t{4}, size_t{3}));
}

TEST(MappedText, LeadsBackThroughCopiesOfCopies) {
  const auto file = std::make_shared<SourceFile>("f", "0123456789");
  MappedText inner;
  inner.append_generated("new", {{file, 9, 1}});
  inner.append_verbatim({file, 2, 6});
  MappedText outer;
  outer.append(inner, 1, 2);
  outer.append(inner, 5);
  EXPECT_EQ(outer.text(), "e4567");
  EXPECT_EQ(outer.map().locate(0, 1).span.offset, 9U);
  EXPECT_EQ(outer.map().locate(2, 99).span.offset, 5U);
  EXPECT_EQ(outer.map().locate(2, 99).span.length, 3U);
}

TEST(Rules, AreInOrderAndExplained) {
  size_t position = 0;
  for (const RuleInfo& rule : rule_catalogue()) {
    EXPECT_EQ(static_cast<size_t>(rule.rule), position++);
    EXPECT_TRUE(!rule.summary.empty() && rule.explanation.ends_with('.') && rule.fix.ends_with('.')) << rule.name;
  }
  EXPECT_EQ(position, static_cast<size_t>(Rule::translate_changed) + 1);
}

}  // namespace
}  // namespace shadertool::test
