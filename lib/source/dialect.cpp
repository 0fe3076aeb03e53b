#include "source/dialect.hpp"

#include "base/text.hpp"

namespace shadertool::source {
namespace {

bool has_tokens(const GlslText& text, const std::vector<lex::Token>& sign) {
  const auto is_there = [&](const lex::Token& token) { return contains(text.mapped().text(), token.text); };
  return std::ranges::all_of(sign, is_there) &&
         std::search(text.tokens().begin(), text.tokens().end(), sign.begin(), sign.end(),
                     [](const lex::Token& a, const lex::Token& b) { return a.text == b.text; }) != text.tokens().end();
}

}  // namespace

Dialect::Dialect(const Settings& settings, const Engine* its_engine, const std::vector<Placeholder>& own,
                 std::span<const GlslText* const> texts)
    : include_dirs(settings.include_dirs), engine(its_engine) {
  if (engine != nullptr) {
    include_directive = engine->include_directive.value_or("");
    placeholders = engine->placeholders;
    for (const EngineMode& mode : engine->modes) {
      const std::vector<lex::Token> sign = lex::tokenize(mode.sign);
      const auto has_sign = [&](const GlslText* text) {
        return mode.at_start ? trim(text->mapped().text()).starts_with(mode.sign) : has_tokens(*text, sign);
      };
      if (std::ranges::none_of(texts, has_sign)) continue;
      add_defines(defines, mode.defines);
      add_defines(placeholders, mode.placeholders);
      if (mode.language) language = mode.language;
    }
  }
  if (settings.include_directive) include_directive = *settings.include_directive;
  add_defines(placeholders, settings.placeholders);
  add_defines(placeholders, own);
}

Language Dialect::on_es(Language desktop) const {
  Language result = desktop;
  if (engine == nullptr || desktop.is_es()) return result;
  for (const EsVersion& version : engine->es_versions) {
    if (desktop.version >= version.least) result = version.language;
  }
  return result;
}

}  // namespace shadertool::source
