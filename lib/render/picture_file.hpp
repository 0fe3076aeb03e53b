#pragma once

#include "model/preview.hpp"
#include "render/develop.hpp"

/// A thumbnail is a PNG file with chunks of our own, which let it serve as a reference all by itself.
/// docs/rendering.md gives their format. Users store these files, so it may only grow.
namespace shadertool::render {

/// For each pass, by its shader's name. The picture's own has no name.
using GuessesByPass = std::map<std::string, Guesses>;

struct PictureRecord {
  /// A gray PNG of the alpha that the program wrote. Empty if that is 1 everywhere.
  std::string alpha_png;
  /// The colors as they were written. Empty unless the picture is blended.
  std::string unblended_png;
  /// What black and white stand for, in a picture of depths or integers.
  std::optional<ValueRange> range;
  /// These two only for the first output.
  size_t output_count = 0;
  GuessesByPass guesses;
};

std::string with_record(std::string png, const PictureRecord& record);

/// Empty for a file without one, such as those of release 0.1.0.
std::optional<PictureRecord> read_record(std::string_view png);

}  // namespace shadertool::render
