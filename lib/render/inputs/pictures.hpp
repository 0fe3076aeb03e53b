#pragma once

#include <memory>

#include "render/pixels.hpp"

namespace shadertool::render {

enum class Sampling : std::uint8_t {
  /// It repeats, and has mipmaps.
  surface,
  /// The same, and magnified without blur.
  pixel_art,
  /// It stands for the screen, and is mirrored beyond its edges.
  screen,
  /// Its edges continue.
  clamped,
};

constexpr bool stands_for_screen(Sampling sampling) {
  return sampling == Sampling::screen || sampling == Sampling::clamped;
}

/// What a sampler or an image can hold.
struct Picture {
  Image image;
  Sampling sampling = Sampling::surface;
  /// The same with the values that 8 bits cannot hold. Empty if there are none.
  Pixels exact;
  /// Whether it is the slices of a cube, one below the other.
  bool is_volume = false;
};

using PicturePtr = std::shared_ptr<const Picture>;

PicturePtr exact_picture(Pixels pixels);

/// The width and the height of those that stand for the screen.
inline constexpr int photo_size = 256;
/// A name with a number up to this, such as `photo2` or `normal3`, is another picture of that kind.
inline constexpr int most_of_a_kind = 16;

/// Null for a name that docs/rendering.md does not list. Each is made once.
PicturePtr generated_picture(const std::string& name);

/// Whether it is a shape for a shader to give a color.
inline bool is_mask(std::string_view name) { return name == "spot" || name.starts_with("glyph"); }

/// Whether it is one of the still life's buffers.
inline bool is_scene_buffer(std::string_view name) { return name.starts_with("scene_"); }

}  // namespace shadertool::render
