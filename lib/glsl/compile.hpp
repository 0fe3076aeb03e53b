#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/interface.hpp"

namespace shadertool::glsl {

struct Options {
  /// Enforce the loop and index rules of Appendix A of GLSL ES 1.00.
  bool appendix_a = false;
  /// Parse no further than the first error. glslang is least likely to crash that way.
  bool first_error_only = false;

  /// For each unit, a text that is read before it, and whose own errors do not count. May be empty.
  std::vector<std::string> preambles;

  void serialize(auto& archive) { archive(appendix_a, first_error_only, preambles); }
};

struct Compilation {
  Messages messages;
  /// Empty unless every unit compiles and the program is to be linked.
  Interface interface;
  /// For each unit, the extensions that it enables and glslang does not know.
  std::vector<std::vector<std::string>> unknown_extensions;
};

/// Compiles each unit, and links the units of each stage. Hostile input can crash or hang it, so call it in a worker.
Compilation compile(const ProgramText& program, const Options& options);

}  // namespace shadertool::glsl
