#pragma once

#include <array>

#include "render/image.hpp"
#include "support/sandbox.hpp"

namespace shadertool::test {

using Rgb = std::array<int, 3>;

inline render::Image picture_in(const Sandbox& sandbox, const std::string& file) {
  return render::decode_image(sandbox.read(file)).value();
}

/// `x` and `y` run from 0 to 1, from the top left.
inline Rgb color_at(const render::Image& image, double x = 0.5, double y = 0.5) {
  const std::uint8_t* pixel = image.pixel(static_cast<size_t>(x * static_cast<double>(image.width)),
                                          static_cast<size_t>(y * static_cast<double>(image.height)));
  return {pixel[0], pixel[1], pixel[2]};
}

inline auto is_near(Rgb color) {
  const auto channel = [](int value) { return ::testing::AllOf(::testing::Ge(value - 2), ::testing::Le(value + 2)); };
  return ElementsAre(channel(color[0]), channel(color[1]), channel(color[2]));
}

inline size_t count_colors(const render::Image& image) {
  std::set<Rgb> colors;
  for (size_t at = 0; at < image.rgba.size(); at += 4)
    colors.insert({image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]});
  return colors.size();
}

}  // namespace shadertool::test
