#pragma once

#include <cstdint>
#include <string>

#include "model/interface.hpp"

namespace shadertool {

/// Which compilers gave a verdict.
enum class Opinions : std::uint8_t { both, glslang_only, driver_only };

/// What the compilers make of a `ProgramText`. It is a worker's reply and a cache entry.
struct BuildResult {
  Messages messages;
  /// Empty if glslang could not read the program.
  Interface interface;
  /// Whether it compiles and links. Findings about a target's limits do not count here.
  bool builds = false;
  Opinions opinions = Opinions::glslang_only;
  /// Why a compiler that was asked gave no verdict.
  std::string abstention;
  /// A language in which units without `#version` would have compiled.
  std::optional<Language> better_language;

  void serialize(auto& archive) { archive(messages, interface, builds, opinions, abstention, better_language); }
};

}  // namespace shadertool
