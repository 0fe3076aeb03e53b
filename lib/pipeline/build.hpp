#pragma once

#include <functional>

#include "driver/driver.hpp"
#include "pipeline/jobs.hpp"

namespace shadertool::pipeline {

/// Takes a program through glslang, the link rules and the driver. Runs in a worker, and keeps `phase` at the
/// `BuildPhase` that is to blame if the worker is lost.
BuildResult build(const BuildRequest& request, const std::function<driver::Driver&()>& open_driver,
                  workers::Milestone& phase);

}  // namespace shadertool::pipeline
