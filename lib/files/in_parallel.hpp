#pragma once

#include <cstddef>
#include <functional>

namespace shadertool::files {

/// Calls `work` with each number below `count`, on up to `threads` threads. Throws what a call throws.
void in_parallel(size_t count, size_t threads, const std::function<void(size_t)>& work);

}  // namespace shadertool::files
