#pragma once

#include <glm/vec2.hpp>

namespace shadertool::render {

/// Smooth noise from 0 to 1, with features about one unit wide and `octaves` sizes of detail. It does not tile, and is
/// several times quicker than GLM's, which would take longer than the draws that it is for.
float fractal_noise(glm::vec2 at, int octaves);

}  // namespace shadertool::render
