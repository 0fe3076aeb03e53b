#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "glsl/parsed_unit.hpp"

namespace shadertool::glsl {

/// One mention of a uniform, an input, an output or a built-in variable.
struct Use {
  /// The variable's name, or its block's.
  std::string_view name;
  Storage storage{};
  /// What follows the name, as in `[1].color`.
  std::string selection;
  bool writes = false;
  bool invariant = false;
  bool is_array = false;
  glslang::TSourceLoc location{};
  /// For a struct, the parameter or local that it is copied to, and what follows `selection` in the reads of that copy.
  const glslang::TIntermSymbol* copy = nullptr;
  std::set<std::string> parts_read{""};
};

struct FunctionUsage {
  const ParsedUnit* unit = nullptr;
  /// Null for the initializers of a unit's globals, which run before `main`.
  glslang::TIntermAggregate* definition = nullptr;
  std::vector<Use> uses;
  std::vector<const glslang::TIntermAggregate*> calls;
  /// Whether `main` can reach it. Linking sets this.
  bool reachable = false;
};

/// What each function of a unit uses and calls.
std::vector<FunctionUsage> collect_usage(const ParsedUnit& unit);

Storage storage_of(const glslang::TQualifier& qualifier);

}  // namespace shadertool::glsl
