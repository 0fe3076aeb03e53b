#pragma once

#include <functional>

#include "driver/driver.hpp"
#include "pipeline/jobs.hpp"

namespace shadertool::pipeline {

/// Takes a program through glslang, the link rules and the driver. Runs in a worker.
/// The driver is used only between `start_driver` and `driver_done`.
BuildResult build(const BuildRequest& request, const std::function<driver::Driver&()>& start_driver,
                  const std::function<void()>& driver_done);

}  // namespace shadertool::pipeline
