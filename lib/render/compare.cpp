#include "render/compare.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "render/picture_file.hpp"

namespace shadertool::render {
namespace {

/// Only the header of a file of another size is read, since that may be huge.
std::optional<Image> decode_if_like(const Image& picture, std::string_view png) {
  const auto header = measure_image(png);
  return header && header->width == picture.width && header->height == picture.height ? decode_image(png) : header;
}

/// Gives `reference` the alpha that its record has, or without one that of `picture`. False if the record is damaged.
bool restore_alpha(Image& reference, std::string_view png, const Image& picture) {
  const auto record = read_record(png);
  const bool is_opaque = record && record->alpha_png.empty();
  const auto gray = record && !is_opaque ? decode_if_like(picture, record->alpha_png) : std::nullopt;
  if (record && !is_opaque && (!gray || gray->rgba.empty())) return false;
  for (size_t at = 3; at < reference.rgba.size(); at += 4)
    reference.rgba[at] = is_opaque ? 255 : gray ? gray->rgba[at - 1] : picture.rgba[at];
  return true;
}

std::optional<Mismatch> compare_image(const Image& picture, std::string_view reference_png) {
  auto reference = decode_if_like(picture, reference_png);
  if (!reference) return Mismatch{"the reference is not a PNG file"};
  if (reference->width != picture.width || reference->height != picture.height) {
    return Mismatch{fmt::format("the picture is {}x{}, but the reference is {}x{}", picture.width, picture.height,
                                reference->width, reference->height)};
  }
  if (!restore_alpha(*reference, reference_png, picture)) return Mismatch{"the reference's record of alpha is damaged"};
  Image difference = picture;
  bool colors_differ = false;
  size_t differing = 0;
  int largest = 0;
  for (size_t at = 0; at < picture.rgba.size(); at += 4) {
    int distance = 0;
    for (size_t channel = at; channel < at + 3; ++channel)
      distance = std::max(distance, std::abs(picture.rgba[channel] - reference->rgba[channel]));
    colors_differ |= distance > channel_tolerance;
    distance = std::max(distance, std::abs(picture.rgba[at + 3] - reference->rgba[at + 3]));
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
      fmt::format("{:.1f}% of the pixels differ{}, by up to {} of 255; the tolerance is {}% beyond {}", 100 * share,
                  colors_differ ? "" : " in alpha", largest, 100 * pixel_tolerance, channel_tolerance),
      std::move(difference)};
}

std::optional<Mismatch> compare_ranges(ValueRange now, ValueRange before) {
  const double tolerance = (before.highest - before.lowest) * channel_tolerance / UINT8_MAX + 1e-5;
  if (std::max(std::abs(now.lowest - before.lowest), std::abs(now.highest - before.highest)) <= tolerance)
    return std::nullopt;
  return Mismatch{fmt::format("its values run from {:g} to {:g}, but ran from {:g} to {:g}", now.lowest, now.highest,
                              before.lowest, before.highest)};
}

}  // namespace

std::optional<Mismatch> compare(const Rendition& rendition, std::string_view reference_png) {
  auto mismatch = compare_image(rendition.shown, reference_png);
  const auto record = read_record(reference_png);
  if (!record)
    return mismatch && rendition.unblended && !compare_image(*rendition.unblended, reference_png) ? std::nullopt
                                                                                                  : mismatch;
  if (!mismatch && !record->unblended_png.empty())
    mismatch = compare_image(rendition.unblended.value_or(rendition.shown), record->unblended_png);
  if (!mismatch && rendition.range && record->range) mismatch = compare_ranges(*rendition.range, *record->range);
  return mismatch;
}

}  // namespace shadertool::render
