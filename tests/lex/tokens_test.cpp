#include "lex/token_index.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {
namespace {

TEST(Tokens, SkipCommentsAndKeepOperatorsWhole) {
  Strings texts;
  for (const lex::Token& token : lex::tokenize("a/*\n*/<<=1e-3 // x \\\n hidden\n.5f+0xE+1"))
    texts.emplace_back(token.text);
  EXPECT_THAT(texts, ElementsAre("a", "<<=", "1e-3", ".5f", "+", "0xE", "+", "1"));
}

TEST(Tokens, DirectivesRunOverContinuations) {
  const auto tokens = lex::tokenize("x # y\n /* */ # define A \\\r\n 1\nb");
  const auto directives = lex::directives(tokens);
  ASSERT_EQ(directives.size(), 1U);
  EXPECT_EQ(directives[0].name, "define");
  EXPECT_EQ(directives[0].argument(1), "1");
  EXPECT_FALSE(tokens.back().in_directive);
}

TEST(TokenIndex, FindsATokenWithinItsStatementOnly) {
  const lex::TokenIndex tokens("a = b;\n  c = d + b + e;");
  const size_t from = tokens.at(tokens.offset_of(2, 1));
  EXPECT_EQ(tokens[from].text, "c");
  EXPECT_EQ(tokens[tokens.nearest(from, "b")].offset, 17U);
  EXPECT_EQ(tokens.nearest(from, "a"), from);
}

}  // namespace
}  // namespace shadertool::test
