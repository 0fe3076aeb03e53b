#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/manifest.hpp"

namespace shadertool {

/// What an engine adds to each unit of one stage.
struct EngineStage {
  Stage stage{};
  std::vector<Define> defines;
  std::string prelude;
  std::string epilogue;
};

struct EngineUniform {
  std::string name;
  std::string type;
  ValueSource value;
  /// For a sampler, if the engine always uses the same.
  std::optional<size_t> unit;
};

struct EngineAttribute {
  std::string name;
  /// One of position, normal, tangent, bitangent, texcoord and color.
  std::string meaning;

  void serialize(auto& archive) { archive(name, meaning); }
};

/// The conventions of an engine: what it adds to the GLSL, and what it sets.
struct Engine {
  std::string name;
  std::optional<Language> language;
  std::vector<EngineStage> stages;
  std::vector<EngineUniform> uniforms;
  std::vector<EngineAttribute> attributes;
  /// Each sign is a list of identifiers which, all in one program, mark it as written for this engine.
  std::vector<std::vector<std::string>> signs;
  /// The built-in mesh that previews use, or empty to choose by program.
  std::string mesh;
  /// Whether each `#pragma parameter` names a float uniform that the engine sets.
  bool pragma_parameters = false;
  /// Whether one file holds both the vertex and the fragment stage.
  bool combined_stages = false;
};

}  // namespace shadertool
