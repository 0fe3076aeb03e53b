#pragma once

#include "model/manifest.hpp"

namespace shadertool::manifest {

/// Reads a manifest from its bytes. Every fault becomes a finding in the result, and whatever is sound is kept.
Manifest read_manifest(const FilePtr& raw);

}  // namespace shadertool::manifest
