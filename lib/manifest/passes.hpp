#pragma once

#include <set>

#include "model/manifest.hpp"

namespace shadertool::manifest {

/// Looks at the images that are other shaders' outputs. It moves those of the defaults into each entry that is not
/// needed to draw them, and adds `image-source` where one names no shader that draws, or leads back to itself.
void resolve_passes(Manifest& manifest);

/// The indices of the shaders whose outputs the `readers` need, directly or not.
std::set<size_t> image_sources(Manifest& manifest, const std::vector<bool>& readers);

}  // namespace shadertool::manifest
