#pragma once

#include <cstddef>
#include <string>

#include "model/preview.hpp"

/// What a worker's memory has room for, so that a draw which cannot fit is refused before it starts.
namespace shadertool::render {

/// Of a turntable whose frames have that size. At least 1.
int most_frames(Extent size);
/// Which limit that is, as a clause.
std::string frames_limit(Extent size);

/// How many outputs may be kept for later passes to read.
size_t most_kept_outputs(Extent size, int frames);

/// How many pixels all of a preview's images may have together.
size_t most_image_pixels(Extent size, int frames);

}  // namespace shadertool::render
