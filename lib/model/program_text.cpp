#include "model/program_text.hpp"

#include <algorithm>

namespace shadertool {

Language ProgramText::language() const {
  if (units.empty()) return glsl_110;
  return std::ranges::max_element(units, {}, [](const Unit& unit) { return unit.language.version; })->language;
}

bool ProgramText::has_fixed_function() const {
  return units.empty() ||
         std::ranges::any_of(units, [](const Unit& unit) { return unit.language.has_fixed_function(); });
}

}  // namespace shadertool
