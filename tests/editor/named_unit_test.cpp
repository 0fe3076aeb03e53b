#include "editor/named_unit.hpp"

#include "base/text.hpp"
#include "support/property.hpp"

namespace shadertool::test {
namespace {

TEST(NamedUnit, TakesAnyRunOfWords) {
  std::vector<std::string_view> words = split_words(
      "uniform struct layout in out const float S a b f for if else case precision ( ) [ ] { } ; , . = : 1 /* */");
  words.insert(words.end(), {"\n", "\n#if a\n", "\n#else\n", "\n#endif\n", "\n#define f(", "\n#"});
  expect_property(3000, [&] {
    std::string text;
    for (const std::string_view word : *rc::gen::container<std::vector<std::string_view>>(rc::gen::elementOf(words)))
      text.append(word).push_back(' ');
    const editor::NamedUnit unit(text, {}, true);
    for (const editor::Symbol& symbol : unit.symbols()) {
      RC_ASSERT(unit.text().substr(symbol.offset).starts_with(symbol.name));
      if (!symbol.name.empty()) RC_ASSERT(unit.resolve(unit.tokens_before(symbol.offset)) == &symbol);
      RC_ASSERT(symbol.declarator.begin < symbol.declarator.end && symbol.declarator.end <= text.size());
      RC_ASSERT(contains(unit.comments(symbol) + unit.spelling(symbol), symbol.name));
    }
    for (size_t token = 0; token < unit.tokens().size(); ++token) {
      const editor::Symbol* symbol = unit.is_name(token) ? unit.resolve(token) : nullptr;
      if (symbol != nullptr) RC_ASSERT(symbol->name == unit.tokens()[token].text);
    }
  });
}

}  // namespace
}  // namespace shadertool::test
