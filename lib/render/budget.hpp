#pragma once

#include <cstddef>
#include <string>

/// What a worker's memory has room for, so that a draw which cannot fit is refused before it starts.
namespace shadertool::render {

/// Of a turntable whose frames are `size` pixels wide. At least 1.
int most_frames(int size);
/// Which limit that is, as a clause.
std::string frames_limit(int size);

/// How many pixels all of a preview's images may have together.
size_t most_image_pixels(int size, int frames);

}  // namespace shadertool::render
