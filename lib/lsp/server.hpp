#pragma once

#include "workspace/options.hpp"

namespace shadertool::lsp {

/// Serves one client until it says `exit` or goes. True if it asked for `shutdown` first. The options' paths are
/// further manifests, and like its other paths must be absolute.
bool serve(workspace::Options options, int input, int output);

}  // namespace shadertool::lsp
