#pragma once

#include "model/manifest.hpp"

namespace shadertool::manifest {

/// Reads a manifest from its bytes. Every fault becomes a finding in the result, and whatever is sound is kept.
/// `is_known_sound` says that `Manifest::is_sound` held for the same bytes before.
Manifest read_manifest(const FilePtr& raw, bool is_known_sound = false);

}  // namespace shadertool::manifest
