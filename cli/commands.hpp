#pragma once

#include "arguments.hpp"

namespace shadertool::cli {

/// Returns the exit status. Throws if the tool cannot do its job.
int run_command(const Arguments& arguments);

}  // namespace shadertool::cli
