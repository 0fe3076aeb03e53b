#include "render/compare.hpp"

#include <algorithm>

#include "base/format.hpp"

namespace shadertool::render {

std::optional<Mismatch> compare(const Image& picture, std::string_view reference_png) {
  auto reference = measure_image(reference_png);
  if (reference && reference->width == picture.width && reference->height == picture.height)
    reference = decode_image(reference_png);
  if (!reference) return Mismatch{"the reference is not a PNG file"};
  if (reference->width != picture.width || reference->height != picture.height) {
    return Mismatch{fmt::format("the picture is {}x{}, but the reference is {}x{}", picture.width, picture.height,
                                reference->width, reference->height)};
  }
  Image difference = picture;
  size_t differing = 0;
  int largest = 0;
  for (size_t at = 0; at < picture.rgba.size(); at += 4) {
    int distance = 0;
    for (size_t channel = at; channel < at + 3; ++channel)
      distance = std::max(distance, std::abs(picture.rgba[channel] - reference->rgba[channel]));
    const bool differs = distance > channel_tolerance;
    differing += differs ? 1 : 0;
    largest = std::max(largest, distance);
    const auto faded = static_cast<std::uint8_t>((picture.rgba[at] + picture.rgba[at + 1] + picture.rgba[at + 2]) / 9);
    difference.rgba[at] = differs ? static_cast<std::uint8_t>(128 + distance / 2) : faded;
    difference.rgba[at + 1] = difference.rgba[at + 2] = differs ? 0 : faded;
  }
  const double share = static_cast<double>(differing) / static_cast<double>(picture.width * picture.height);
  if (share <= pixel_tolerance) return std::nullopt;
  return Mismatch{
      fmt::format("{:.1f}% of the pixels differ from the reference, by up to {} of 255; {}% may differ by more than {}",
                  100 * share, largest, 100 * pixel_tolerance, channel_tolerance),
      std::move(difference)};
}

}  // namespace shadertool::render
