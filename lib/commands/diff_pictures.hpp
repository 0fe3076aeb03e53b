#pragma once

#include "changes/comparison.hpp"
#include "commands/render.hpp"

namespace shadertool::commands {

/// Draws the first changed program of each shader, or all of them, as it was and as it is, and writes the pictures and
/// a page. The later picture takes the guesses of the earlier one. Throws rather than replace a file that it did not
/// write.
void draw_changes(workspace::Check& before, workspace::Check& after, const RenderOptions& options,
                  changes::Comparison& comparison);

}  // namespace shadertool::commands
