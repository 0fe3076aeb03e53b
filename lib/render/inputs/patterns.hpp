#pragma once

#include <string_view>

#include "render/image.hpp"

namespace shadertool::render {

inline constexpr size_t volume_size = 32;

/// The picture of a named texture; that of `diffuse` for any other name. All of them tile.
/// `jitter_noise` is its slices, one below the other.
Image pattern(std::string_view texture);

}  // namespace shadertool::render
