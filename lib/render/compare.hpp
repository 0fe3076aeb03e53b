#pragma once

#include "render/image.hpp"

namespace shadertool::render {

/// A pixel differs if one of its channels is off by more than this, of 255.
inline constexpr int channel_tolerance = 4;
/// Pictures differ if more than this share of their pixels does, which leaves room for the rounding of edges.
inline constexpr double pixel_tolerance = 0.002;

struct Mismatch {
  std::string problem;
  /// The picture faded, with the differing pixels in red. Empty if the two cannot be laid over each other.
  std::optional<Image> difference;
};

/// Empty if the picture matches the reference within the tolerance. If the reference has a record, the alpha of
/// `picture` is compared too.
std::optional<Mismatch> compare(const Image& picture, std::string_view reference_png);

}  // namespace shadertool::render
