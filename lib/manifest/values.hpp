#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/basic_type.hpp"

namespace shadertool::manifest {

struct ParsedValues {
  /// A double holds every value of every GLSL scalar type exactly.
  std::vector<double> values;
  /// Empty if the text fits.
  std::string problem;
};

/// Reads a comma-separated list that fills `type` one or more times.
ParsedValues parse_values(std::string_view text, BasicType type);

}  // namespace shadertool::manifest
