#include "translate/names.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "glsl/compile.hpp"
#include "lex/tokens.hpp"

namespace shadertool::translate {
namespace {

bool is_reserved(const std::string& name, bool is_global, Language language) {
  if (contains(name, "__") || (language.version > 330 && is_vulkan_keyword(name))) return true;
  const std::string declaration = fmt::format("highp float {};", name);
  const std::string text =
      fmt::format("#version {}\nuniform {}\n", language.directive(),
                  is_global ? declaration : fmt::format("struct {{ {} }} shadertool_s;", declaration));
  return any_error(glsl::compile({{{Stage::vertex, language, text}}, false}, {}).messages);
}

}  // namespace

bool is_vulkan_keyword(std::string_view name) {
  return lists_word("sampler samplerShadow subpassInput textureBuffer", name);
}

std::map<std::string, std::string> choose_names(const Translation& draft, const VisibleNames& visible,
                                                Language language) {
  // A global would hide a built-in function that the code calls.
  std::set<std::string_view> called;
  for (const TranslatedStage& stage : draft.stages) {
    const std::vector<lex::Token> tokens = lex::tokenize(stage.code);
    for (size_t i = 1; i < tokens.size(); ++i) {
      if (tokens[i] == "(") called.insert(tokens[i - 1].text);
    }
  }
  std::set<std::string> taken = visible.globals;
  taken.insert(visible.members.begin(), visible.members.end());
  std::map<std::string, std::string> chosen;
  for (const auto& [own, drafted] : draft.renamed) {
    if (chosen.contains(own)) continue;
    const bool is_global = visible.globals.contains(own);
    std::string& name = chosen[own] = own;
    if (!is_reserved(own, is_global, language) && !(is_global && called.contains(own))) continue;
    name = drafted;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}{}", drafted, copy);
  }
  return chosen;
}

}  // namespace shadertool::translate
