#pragma once

#include <functional>

#include "driver/driver.hpp"
#include "render/request.hpp"

namespace shadertool::render {

/// Draws passes that build and are no compute programs. It can hang or crash, so call it in a worker. `on_search` is
/// called before it draws any but the first candidates.
Drawing draw(const DrawRequest& request, driver::Driver& driver, std::function<void()> on_search);

}  // namespace shadertool::render
