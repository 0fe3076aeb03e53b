#pragma once

namespace shadertool::jobs {

/// Makes this process a worker: it answers the requests of `protocol` until its parent ends.
[[noreturn]] void serve();

}  // namespace shadertool::jobs
