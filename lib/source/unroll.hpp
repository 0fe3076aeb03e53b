#pragma once

#include <optional>

#include "diag/mapped_text.hpp"

namespace shadertool::source {

/// Writes out each `for (int i = 0; i < 4; i++) {...}` that stands between `#pragma unroll_loop_start` and
/// `#pragma unroll_loop_end`, as three.js does: without the braces, and with the number for `[i]` and for
/// `UNROLLED_LOOP_INDEX`. A loop of any other form stays. Empty, after a finding, if a limit is passed.
std::optional<MappedText> unroll_loops(MappedText text, Findings& findings);

}  // namespace shadertool::source
