#pragma once

#include "model/outcome.hpp"
#include "pipeline/options.hpp"

namespace shadertool::pipeline {

/// Checks all that `options` name. Throws `Refusal` if it cannot. It forks, so the process must have no other threads.
Outcome validate(const Options& options);

}  // namespace shadertool::pipeline
