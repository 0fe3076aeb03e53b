#include "source/parameters.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/tokens.hpp"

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

}  // namespace shadertool::source
