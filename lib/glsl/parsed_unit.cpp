#include "glsl/parsed_unit.hpp"

#include <limits>

namespace shadertool::glsl {

size_t ParsedUnit::token_at(const glslang::TSourceLoc& location) const {
  // The scanner's column is 0 after it has put back the end of a line.
  const int column = location.column > 0 ? location.column : std::numeric_limits<int>::max();
  return tokens.at(tokens.offset_of(static_cast<size_t>(std::max(1, location.line)), static_cast<size_t>(column)));
}

std::vector<TIntermNode*> ParsedUnit::top_level() const {
  glslang::TIntermAggregate* root = tree->getTreeRoot()->getAsAggregate();
  // The last child lists the linker objects.
  return {root->getSequence().begin(), root->getSequence().end() - 1};
}

}  // namespace shadertool::glsl
