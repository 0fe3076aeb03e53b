#include "source/parameters.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/declarations.hpp"
#include "lex/tokens.hpp"
#include "model/basic_type.hpp"

namespace shadertool::source {

void add_parameters(std::string_view text, std::vector<EngineUniform>& parameters) {
  // The engine reads these lines itself, so they count in comments and dead branches too.
  for (const std::string_view line : split(text, '\n')) {
    const auto words = split_words(line);
    if (words.size() < 3 || words[0] != "#pragma" || words[1] != "parameter") continue;
    const auto numbers = split_words(line.substr(line.rfind('"') + 1));
    const double initial = numbers.empty() ? 0 : parse_number<double>(numbers.front()).value_or(0);
    const std::string_view name = words[2].substr(0, words[2].find('"'));
    if (lex::is_identifier(name) && find_named(parameters, name) == nullptr)
      parameters.push_back({std::string(name), "float", {{initial}}});
  }
}

void add_comment_defaults(std::string_view text, std::vector<EngineUniform>& parameters) {
  for (const std::string_view line : split(text, '\n')) {
    const size_t comment = std::min(line.find("//"), line.find("/*"));
    if (comment == std::string_view::npos || !trim(line.substr(comment + 2)).starts_with('=')) continue;
    std::vector<double> values;
    double sign = 1;
    for (const lex::Token& token :
         lex::tokenize(line.substr(comment + 2, line.find_first_of(";*", comment + 2) - comment - 2))) {
      if (token.kind == lex::Kind::number || token == "true" || token == "false")
        values.push_back(sign * parse_number<double>(token.text).value_or(token == "true" ? 1 : 0));
      sign = token == "-" ? -1 : 1;
    }
    for (const lex::Declaration& declared : lex::find_declarations(line)) {
      const auto type = parse_basic_type(declared.type);
      if (declared.role != lex::Role::uniform || !type || values.empty()) continue;
      parameters.push_back({std::string(declared.name), canonical_type_name(declared.type), {values}});
      parameters.back().value.constants.resize(type->components(), values.back());
    }
  }
}

}  // namespace shadertool::source
