#pragma once

#include <glm/vec3.hpp>

#include "render/outputs.hpp"
#include "render/pixels.hpp"

/// From what a program wrote to what the eye should see.
namespace shadertool::render {

struct ValueRange {
  double lowest = 0;
  double highest = 0;
};

/// Of the depths or the integers that were drawn. Empty for floats.
std::optional<ValueRange> range_of(const Pixels& pixels, const Output& output);

/// Spreads depths from light for near to dark for far, and integers from black to full. Floats stay as they are.
Pixels made_visible(Pixels pixels, const Output& output, glm::vec4 ground);

/// The gray of a checkerboard on which these premultiplied colors stand out.
float backdrop_level(const std::vector<glm::vec4>& layer);

/// The colors of `layer`, which are premultiplied, over `background` or else a checkerboard. The alpha, and the pixels
/// that are invalid, are those of `written`.
Pixels laid_over(Pixels layer, std::optional<glm::vec3> background, const Pixels& written);

}  // namespace shadertool::render
