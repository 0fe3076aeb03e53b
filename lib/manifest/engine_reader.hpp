#pragma once

#include "model/engine.hpp"

namespace shadertool::manifest {

/// Reads an engine file. Empty after a finding.
std::optional<Engine> read_engine(const FilePtr& raw, Findings& findings);

std::vector<std::string> builtin_engine_names();

/// Null if there is none of that name.
const Engine* builtin_engine(std::string_view name);

}  // namespace shadertool::manifest
