#pragma once

#include "survey/attribution.hpp"
#include "workspace/source_shelf.hpp"

namespace shadertool::init {

/// What `init` is about to add for one shader, new or listed already.
struct Addition {
  const ShaderEntry* shader = nullptr;
  /// The uniforms that it lacks an entry for.
  std::vector<UniformEntry> uniforms;
  bool builds = false;
  bool has_engine = false;
  /// At first what it has already, and then what is to be added.
  Application application;
};

/// Finds each shader's sources, and lists the uniforms that they name as the application's.
void add_applications(std::vector<Addition>& additions, const survey::Scan& scan, const survey::CodeMap& map,
                      workspace::SourceShelf& shelf);

}  // namespace shadertool::init
