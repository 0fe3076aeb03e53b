#include "render/budget.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "model/limits.hpp"

namespace shadertool::render {
namespace {

/// Browsers show no taller image.
constexpr int tallest_turntable = 32767;

/// The driver and the compilers, before anything is drawn.
constexpr size_t resting_bytes = 128 * limits::mebibyte;
/// Four samples of float color and of depth, the resolved color, and its two copies in the process.
constexpr size_t canvas_bytes_per_pixel = 116;
/// The strip, and what the PNG encoder or a comparison makes of it.
constexpr size_t turntable_bytes_per_pixel = 14;
/// The decoded image, its copy for the upload, and the texture with its mipmaps.
constexpr size_t image_bytes_per_pixel = 14;
/// The floats and the 8-bit copy of a pass's output, and its texture.
constexpr size_t output_bytes_per_pixel = 36;

size_t room_beside(size_t bytes) {
  return limits::program_memory - std::min(limits::program_memory, resting_bytes + bytes);
}

int frames_in_memory(Extent size) {
  const size_t frames = room_beside(size.pixels() * canvas_bytes_per_pixel) / turntable_bytes_per_pixel / size.pixels();
  return static_cast<int>(std::max<size_t>(frames, 1));
}

}  // namespace

int most_frames(Extent size) { return std::min(frames_in_memory(size), tallest_turntable / size.height); }

std::string frames_limit(Extent size) {
  return frames_in_memory(size) < tallest_turntable / size.height
             ? fmt::format("a draw gets {} MiB", limits::program_memory / limits::mebibyte)
             : fmt::format("browsers show no image taller than {} pixels", tallest_turntable);
}

size_t most_kept_outputs(Extent size, int frames) {
  return most_image_pixels(size, frames) * image_bytes_per_pixel / output_bytes_per_pixel / size.pixels();
}

size_t most_image_pixels(Extent size, int frames) {
  const size_t strip = frames > 1 ? static_cast<size_t>(frames) * turntable_bytes_per_pixel : 0;
  return room_beside(size.pixels() * (canvas_bytes_per_pixel + strip)) / image_bytes_per_pixel;
}

}  // namespace shadertool::render
