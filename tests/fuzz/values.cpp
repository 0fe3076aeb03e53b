#include "manifest/values.hpp"

#include <cmath>

#include "base/text.hpp"
#include "heuristics/meanings.hpp"
#include "model/language.hpp"
#include "model/uniform_path.hpp"
#include "target.hpp"

using namespace shadertool;

void exercise(std::string_view input) {
  for (const std::string_view name : split_words("float dvec2 ivec3 uint bool mat2 sampler2D")) {
    const BasicType type = *parse_basic_type(name);
    const manifest::ParsedValues parsed = manifest::parse_values(input, type);
    require(parsed.problem.empty() != parsed.values.empty() && parsed.values.size() % type.components() == 0);
    for (const double value : parsed.values) require(std::isfinite(value));
  }
  const UniformPath path = parse_path(input);
  require(parse_path(spelling(path)) == path);
  const auto language = parse_language(input);
  require(!language || parse_language(language->directive()) == language);
  require(count_code_points(printable(input)) == count_code_points(input));
  require(name_words(input).size() <= input.size());
}
