#pragma once

#include "init/init.hpp"

namespace shadertool::cli {

/// What `init` prints.
std::string describe(const init::Summary& summary);

}  // namespace shadertool::cli
