#pragma once

#include "workspace/check.hpp"

namespace shadertool::commands {

/// Records the check's findings in the file, and hides them. It keeps the records of what the check left out. Throws
/// rather than replace a file that is no baseline.
void update_baseline(workspace::Check& check, const std::filesystem::path& path);

}  // namespace shadertool::commands
