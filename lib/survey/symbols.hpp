#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/stage.hpp"

namespace shadertool::survey {

using Names = std::set<std::string, std::less<>>;

struct Include {
  /// As written between the quotes or brackets.
  std::string name;
  /// The words after the `#`, unless they are just "include". Whether those include anything is only a guess.
  std::string directive;
};

/// How a placeholder stands in the text.
enum class Slot : std::uint8_t { whole_number, fraction, condition, line };

/// What the tokens of one text show, with all branches of its conditionals read alike.
struct Symbols {
  Names identifiers;
  Names macros;
  Names defined_functions;
  Names prototypes;
  Names called_functions;
  /// The varyings that it declares, or its `in` and its `out` variables.
  Names inputs;
  Names outputs;
  /// What an application may name: uniforms, their members, blocks and inputs.
  Names declared;
  Names uniforms;
  /// The variables and constants that its functions use, and the names that it declares in any way.
  Names used_values;
  Names introduced;
  std::vector<Include> includes;
  size_t mains = 0;
  /// The number in its `#version`, if it has one.
  std::string version;
  /// The macros that its conditionals test and whose names tell a stage.
  std::map<Stage, std::string> selectors;
  /// The macros and placeholders that they test, each with the values that would take a branch. None for a macro that
  /// only has to be defined.
  std::map<std::string, std::set<int>> switches;
  std::map<std::string, Slot> placeholders;

  /// Takes in those of a file that it includes, apart from the includes and selectors.
  void merge(const Symbols& other);
};

Symbols symbols_of(std::string_view text);

}  // namespace shadertool::survey
