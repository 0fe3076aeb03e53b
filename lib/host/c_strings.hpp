#pragma once

#include "host/strings.hpp"

namespace shadertool::host {

/// Whether the file is C, C++ or Objective-C with a string, rather than GLSL.
bool is_c_code(const SourceFile& file);

/// Runs of adjacent literals, raw strings, and the arguments of stringifying macros. They have no `name` yet.
std::vector<String> find_c_strings(const FilePtr& file, std::span<const Define> defines);

}  // namespace shadertool::host
