#pragma once

#include "driver/driver.hpp"
#include "render/request.hpp"

namespace shadertool::render {

/// Draws a program that builds and is no compute program. It can hang or crash, so call it in a worker.
Drawing draw(const DrawRequest& request, driver::Driver& driver);

}  // namespace shadertool::render
