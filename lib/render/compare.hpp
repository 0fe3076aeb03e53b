#pragma once

#include "render/develop.hpp"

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

/// All that a check sees of one output.
struct Rendition {
  /// What the eye should see, with the alpha that was written.
  Image shown;
  /// The colors as they were written, where `shown` has others.
  std::optional<Image> unblended;
  std::optional<ValueRange> range;
};

/// Empty if it matches the reference within the tolerance. One without a record has only colors, which may be either.
std::optional<Mismatch> compare(const Rendition& rendition, std::string_view reference_png);

}  // namespace shadertool::render
