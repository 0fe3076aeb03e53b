#pragma once

#include "changes/comparison.hpp"
#include "commands/render.hpp"

namespace shadertool::commands {

/// Checks the inputs as they are and as they were in a git revision, and compares the two. If `drawing` has a folder,
/// it draws the changed programs there.
changes::Comparison diff(workspace::Options options, const std::string& revision, const RenderOptions& drawing);

}  // namespace shadertool::commands
