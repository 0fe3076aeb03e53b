#pragma once

#include <array>

#include "render/image.hpp"
#include "support/projects.hpp"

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

inline constexpr Rgb background{28, 31, 36};

/// Whether it is neither flat, black nor white.
bool is_varied(const render::Image& image);
/// How many of its pixels are not the default background.
size_t count_covered(const render::Image& image);

/// It has `mvp`, and passes on `p` and `n`.
inline const std::string lit_vertex =
    "uniform mat4 mvp; attribute vec3 position, normal; varying vec3 p, n;\n"
    "void main() { p = position; n = normal; gl_Position = mvp * vec4(position, 1.0); }";

/// One shader on the whole screen, which writes `color` from `uv` and runtime uniforms, given as their names and types.
Files filter(const std::string& color, const Files& uniforms = {}, const std::string& preview = "");

/// A project after `render`, which must find no error, and its first thumbnail.
struct Drawn {
  explicit Drawn(const Files& files, const std::string& options = "");

  [[nodiscard]] render::Image picture() const { return picture_in(sandbox, thumbnail["file"]); }
  /// As elements of `<preview>`.
  [[nodiscard]] std::string guessed() const { return thumbnail.value(Json::json_pointer("/guessed/preview"), ""); }

  Sandbox sandbox;
  Ran ran;
  Json thumbnail;
};

}  // namespace shadertool::test
