#include "host/strings.hpp"

#include <map>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "host/c_strings.hpp"
#include "host/joined_strings.hpp"
#include "host/tokens.hpp"
#include "lex/tokens.hpp"

namespace shadertool::host {
namespace {

using lex::Token;

/// Gives each string a name that no other has, apart from nameless ones that are no shader.
void name_strings(std::vector<String>& strings, bool is_c) {
  std::map<std::string, std::vector<String*>> by_variable;
  for (String& string : strings) {
    if (!string.variable.empty() || string.has_main() || (!is_c && string.has_function()))
      by_variable[string.variable].push_back(&string);
  }
  for (const auto& [variable, alike] : by_variable) {
    for (size_t i = 0; i < alike.size(); ++i)
      alike[i]->name = alike.size() == 1 && !variable.empty() ? variable : fmt::format("{}#{}", variable, i + 1);
  }
}

/// `.cs` stands for "compute shader" as well as for C#.
bool is_compute_shader(const SourceFile& file) {
  if (extension_of(file.path()) != ".cs") return false;
  const std::vector<Token> tokens = host_tokens(*syntax_of(file.path()), file.text());
  return std::ranges::any_of(tokens, [](const Token& token) {
    return token == "local_size_x" || token.text.starts_with("gl_") || (token.in_directive && token == "version");
  });
}

/// Null for C and its kin, and for a file of no known language.
const Syntax* syntax_without_macros(const SourceFile& file) {
  const Syntax* syntax = syntax_of(file.path());
  return syntax != nullptr && !syntax->has(macros) ? syntax : nullptr;
}

}  // namespace

bool String::has_main() const {
  if (is_part || !contains(text.text(), "main")) return false;
  const std::vector<Token> tokens = lex::tokenize(text.text());
  const auto starts_main = [](const Token& type, const Token& function) {
    return type == "void" && function.text.starts_with("main");
  };
  return has(tokens, "{") && std::adjacent_find(tokens.begin(), tokens.end(), starts_main) != tokens.end();
}

bool String::has_function() const {
  if (is_part || !contains(text.text(), "vec") || !contains(text.text(), "{")) return false;
  const std::vector<Token> tokens = lex::tokenize(text.text());
  for (size_t i = 2; i < tokens.size(); ++i) {
    if (tokens[i] == "(" && tokens[i - 1].is_identifier() && lists_word("void vec4", tokens[i - 2].text)) return true;
  }
  return false;
}

bool is_host_code(const SourceFile& file) {
  return syntax_without_macros(file) != nullptr ? !is_compute_shader(file) : is_c_code(file);
}

std::vector<String> find_strings(const FilePtr& file, std::span<const Define> defines) {
  const Syntax* syntax = syntax_without_macros(*file);
  std::vector<String> strings = syntax != nullptr ? find_joined_strings(*syntax, file) : find_c_strings(file, defines);
  name_strings(strings, syntax == nullptr);
  return strings;
}

}  // namespace shadertool::host
