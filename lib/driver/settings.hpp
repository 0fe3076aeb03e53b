#pragma once

#include <string>

namespace shadertool::driver {

/// The environment variables and the contents of the files that choose or configure a driver. It does not load one.
std::string current_settings();

}  // namespace shadertool::driver
