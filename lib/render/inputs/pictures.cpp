#include "render/inputs/pictures.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "model/auto_type.hpp"
#include "render/inputs/paintings.hpp"
#include "render/inputs/patterns.hpp"
#include "render/inputs/still_life.hpp"

namespace shadertool::render {
namespace {

constexpr Extent photo_extent{photo_size, photo_size};

PicturePtr plain_picture(const Pixels& pixels, Sampling sampling) {
  return std::make_shared<Picture>(Picture{to_image(pixels), sampling});
}

/// Patterns tile, so one that is moved sideways is as good, and differs everywhere.
PicturePtr moved_pattern(std::string_view texture, int number) {
  Image image = pattern(texture);
  const size_t shift = static_cast<size_t>(number) * (image.width * 3 / 8 + 1) % image.width;
  for (size_t y = 0; y < image.height; ++y) {
    std::uint8_t* row = &image.rgba[4 * y * image.width];
    std::rotate(row, row + 4 * shift, row + 4 * image.width);
  }
  return std::make_shared<Picture>(Picture{.image = std::move(image), .is_volume = texture == volume_texture});
}

/// The columns of the identity over and over, for a vertex stage that reads its bones from a texture.
PicturePtr identity_picture() {
  constexpr Extent size{16, 16};
  Pixels pixels{size, std::vector<glm::vec4>(size.pixels(), glm::vec4(0))};
  for (size_t i = 0; i < pixels.values.size(); ++i) pixels.values[i][static_cast<int>(i % 4)] = 1;
  return plain_picture(pixels, Sampling::pixel_art);
}

PicturePtr generate(std::string_view name) {
  static const std::map<std::string_view, glm::vec4 (*)(glm::vec2)> paintings{{"glyph", glyph_at},
                                                                              {"glyph_distance", glyph_distance_at},
                                                                              {"cutout", cutout_at},
                                                                              {"spot", spot_at},
                                                                              {"ramp", ramp_at}};
  if (const auto painting = paintings.find(name); painting != paintings.end())
    return plain_picture(Pixels::painted(photo_extent, painting->second), Sampling::clamped);
  if (name == "identity") return identity_picture();
  if (name == "photo") return plain_picture(still_life_photo(photo_extent), Sampling::screen);
  if (is_scene_buffer(name)) {
    const std::string_view buffer = name.substr(name.find('_') + 1);
    const bool is_known = lists_word(
        "color albedo depth linear_depth position view_position normal view_normal packed_normal packed_view_normal",
        buffer);
    return is_known ? exact_picture(still_life_buffer(buffer, photo_extent)) : nullptr;
  }

  const std::string_view kind = name.substr(0, name.find_first_of("123456789"));
  const int number = kind == name ? 1 : parse_number<int>(name.substr(kind.size())).value_or(0);
  if (number < 1 || number > most_of_a_kind) return nullptr;
  if (kind == "photo") {
    const auto landscape = [&](glm::vec2 uv) { return landscape_at(uv, std::max(0, number - 2)); };
    return plain_picture(Pixels::painted(photo_extent, landscape), Sampling::screen);
  }
  const bool is_texture = lists_word(texture_names, kind);
  return is_texture ? moved_pattern(kind, number - 1) : nullptr;
}

}  // namespace

PicturePtr exact_picture(Pixels pixels) {
  Image image = to_image(pixels);
  return std::make_shared<Picture>(Picture{std::move(image), Sampling::clamped, std::move(pixels)});
}

PicturePtr generated_picture(const std::string& name) {
  static std::map<std::string, PicturePtr> generated;
  const auto [known, is_new] = generated.try_emplace(name);
  if (is_new) known->second = generate(name);
  return known->second;
}

}  // namespace shadertool::render
