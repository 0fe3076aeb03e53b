#pragma once

#include "arguments.hpp"

namespace shadertool::cli {

/// Returns the exit status. Throws if the tool cannot do its job.
int run_command(Arguments arguments);

}  // namespace shadertool::cli
