#pragma once

#include "outcome/outcome.hpp"
#include "workspace/options.hpp"

namespace shadertool::commands {

/// Validates, and writes the header if every program builds. Throws `Refusal` rather than replace any other file.
Outcome write_header(workspace::Options options, const std::filesystem::path& path);

}  // namespace shadertool::commands
