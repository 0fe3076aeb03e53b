#pragma once

#include <string>

namespace shadertool {

/// The linker's hash of the executable or shared library that this code is part of. Empty if it wrote none.
std::string build_id();

}  // namespace shadertool
