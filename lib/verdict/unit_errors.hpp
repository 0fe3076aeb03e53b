#pragma once

#include "verdict/verdict.hpp"

namespace shadertool::verdict {

inline constexpr std::string_view only_the_driver = "only the driver refuses this; glslang accepts it";

/// The errors of a unit that the driver refuses: glslang's, and those of the driver's log that tell of other faults.
/// An entry without a line counts only if `program_is_faultless` so far.
Messages join_errors(const Unit& unit, size_t index, Messages glslang_errors, const std::vector<LogEntry>& log,
                     bool program_is_faultless);

}  // namespace shadertool::verdict
