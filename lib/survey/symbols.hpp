#pragma once

#include <map>

#include "survey/scan.hpp"

namespace shadertool::survey {

/// What the tokens of one text show, with all branches of its conditionals read alike.
struct Symbols {
  Names identifiers;
  Names defined_functions;
  Names prototypes;
  Names called_functions;
  /// The varyings that it declares, or its `in` variables.
  Names inputs;
  Names outputs;
  /// What an application may name: uniforms, their members, blocks and inputs.
  Names declared;
  Names uniforms;
  /// As written between the quotes or brackets.
  std::vector<std::string> includes;
  size_t mains = 0;
  /// The macros that its conditionals test and whose names tell a stage.
  std::map<Stage, std::string> selectors;
};

Symbols symbols_of(std::string_view text);

}  // namespace shadertool::survey
