#include "glsl/parsed_unit.hpp"

#include <limits>

namespace shadertool::glsl {

size_t ParsedUnit::token_at(const glslang::TSourceLoc& location) const {
  // The scanner's column is 0 after it has put back the end of a line.
  const int column = location.column > 0 ? location.column : std::numeric_limits<int>::max();
  return tokens.at(tokens.offset_of(static_cast<size_t>(std::max(1, location.line)), static_cast<size_t>(column)));
}

Place ParsedUnit::call_place(const glslang::TSourceLoc& location, std::string_view name) const {
  const size_t from = token_at(location);
  const size_t first = tokens.statement(from).first;
  // Calls that are closed before the location are arguments, even if they have the same name.
  int closed = 0;
  for (size_t i = from; i-- > first;) {
    if (tokens[i] == ")") ++closed;
    if (tokens[i] == "(" && closed-- <= 0 && tokens[i - 1] == name) return place(i - 1);
  }
  return place(location, name);
}

std::vector<TIntermNode*> ParsedUnit::top_level() const {
  glslang::TIntermAggregate* root = tree->getTreeRoot()->getAsAggregate();
  // The last child lists the linker objects.
  return {root->getSequence().begin(), root->getSequence().end() - 1};
}

}  // namespace shadertool::glsl
