#pragma once

#include <functional>

#include "workers/channel.hpp"

namespace shadertool::workers {

/// Does one job.
using Handler = std::function<std::string(std::string_view request, Phase& phase)>;

/// The `main` of a process that a `Worker` has started. It never outlives its parent, however that ends.
[[noreturn]] void serve(const Handler& handler);

}  // namespace shadertool::workers
