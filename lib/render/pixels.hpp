#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "model/preview.hpp"
#include "render/image.hpp"

namespace shadertool::render {

/// Unclamped RGBA, with the bottom row first as in OpenGL.
struct Pixels {
  Extent size;
  std::vector<glm::vec4> values;

  /// `color_at` takes the texture coordinates of each pixel's center.
  template <class Function>
  static Pixels painted(Extent size, const Function& color_at) {
    Pixels pixels{size};
    pixels.values.reserve(size.pixels());
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x)
        pixels.values.push_back(color_at((glm::vec2(x, y) + 0.5F) / glm::vec2(size.width, size.height)));
    }
    return pixels;
  }
};

bool is_invalid(glm::vec4 color);

/// Clamps, and shows NaN and infinity as magenta.
Image to_image(const Pixels& pixels);

/// What a bilinear lookup at each pixel's center gives.
Pixels resampled(const Image& image, Extent size);

}  // namespace shadertool::render
