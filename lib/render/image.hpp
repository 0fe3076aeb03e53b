#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool::render {

/// 8-bit RGBA, with the top row first.
struct Image {
  size_t width = 0;
  size_t height = 0;
  std::vector<std::uint8_t> rgba;

  [[nodiscard]] const std::uint8_t* pixel(size_t x, size_t y) const { return &rgba[4 * (y * width + x)]; }
};

/// Reads PNG or JPEG. Empty if the bytes are neither.
std::optional<Image> decode_image(std::string_view bytes);

/// Reads only the header, so the result has no pixels.
std::optional<Image> measure_image(std::string_view bytes);

enum class Channels : std::uint8_t { rgb, rgba, alpha_as_gray };

/// With 8 bits a channel.
std::string encode_png(const Image& image, Channels channels = Channels::rgb);

}  // namespace shadertool::render
