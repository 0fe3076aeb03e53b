#pragma once

#include <functional>

#include "driver/driver.hpp"
#include "protocol/protocol.hpp"
#include "workers/channel.hpp"

namespace shadertool::jobs {

/// Takes a program through glslang, the link rules and the driver. Runs in a worker, and keeps `phase` at the
/// `BuildPhase` that is to blame if the worker is lost.
BuildResult build_program(const protocol::BuildRequest& request, const std::function<driver::Driver&()>& open_driver,
                          workers::Phase& phase);

}  // namespace shadertool::jobs
