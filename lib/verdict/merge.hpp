#pragma once

#include "verdict/verdict.hpp"

namespace shadertool::verdict {

/// One message for one fault, and a note where only one of the two compilers objects. `driver` is empty if none was
/// asked. It depends on nothing but its arguments.
BuildResult merge(const ProgramText& program, GlslangVerdict glslang, const std::optional<DriverVerdict>& driver);

}  // namespace shadertool::verdict
