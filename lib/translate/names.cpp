#include "translate/names.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "glsl/compile.hpp"
#include "lex/tokens.hpp"
#include "model/basic_type.hpp"

namespace shadertool::translate {
namespace {

bool is_reserved(const std::string& name, bool is_global, Language language) {
  // Drivers reserve some words earlier than glslang does.
  if (contains(name, "__") || name == "row_major" || parse_basic_type(name)) return true;
  if (language.version > 330 && is_vulkan_keyword(name)) return true;
  const std::string declaration = fmt::format("highp float {};", name);
  const std::string text =
      fmt::format("#version {}\nuniform {}\n", language.directive(),
                  is_global ? declaration : fmt::format("struct {{ {} }} shadertool_s;", declaration));
  return any_error(glsl::compile({{{Stage::fragment, language, text}}, false}, {}).messages);
}

/// SPIRV-Cross calls its temporaries `_12` and `_12_x`, and members without a name `_m0`.
bool looks_generated(std::string_view name) {
  const size_t digits = name.starts_with("_m") ? 2 : 1;
  const size_t end = std::min(name.find_first_not_of("0123456789", digits), name.size());
  return name.starts_with('_') && end > digits && (end == name.size() || name[end] == '_');
}

}  // namespace

bool is_vulkan_keyword(std::string_view name) {
  return lists_word("sampler samplerShadow subpassInput", name) ||
         (contains(name, "texture") && is_sampler_type(replace_all(name, "texture", "sampler")));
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
  std::set<std::string> all = visible.globals;
  all.insert(visible.members.begin(), visible.members.end());
  std::set<std::string> taken = all;
  const std::map<std::string, std::string> drafted(draft.renamed.begin(), draft.renamed.end());
  std::map<std::string, std::string> chosen;
  for (const std::string& own : all) {
    const bool is_global = visible.globals.contains(own);
    const bool is_free =
        !looks_generated(own) && !is_reserved(own, is_global, language) && !(is_global && called.contains(own));
    if (is_free && drafted.contains(own)) chosen[own] = own;
    if (is_free) continue;
    std::string stem = drafted.contains(own) ? drafted.at(own) : "_" + own;
    if (looks_generated(own)) stem = "user" + own;
    std::string& name = chosen[own] = stem;
    for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}{}", stem, copy);
  }
  return chosen;
}

}  // namespace shadertool::translate
