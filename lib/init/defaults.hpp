#pragma once

#include "model/manifest.hpp"

namespace shadertool::init {

/// Moves what the shaders of a new manifest agree on into its defaults, with the comments about it.
void share_settings(Manifest& manifest);

}  // namespace shadertool::init
