#include "render/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

namespace shadertool::render {

std::optional<Image> decode_image(std::string_view bytes) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                            &height, nullptr, 4),
      stbi_image_free);
  if (!pixels) return std::nullopt;
  Image image{static_cast<size_t>(width), static_cast<size_t>(height)};
  image.rgba.assign(pixels.get(), pixels.get() + 4 * image.width * image.height);
  return image;
}

std::optional<Image> measure_image(std::string_view bytes) {
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                            &height, nullptr) == 0)
    return std::nullopt;
  return Image{static_cast<size_t>(width), static_cast<size_t>(height)};
}

std::string encode_png(const Image& image, Channels channels) {
  const size_t first = channels == Channels::alpha_as_gray ? 3 : 0;
  const size_t end = channels == Channels::rgb ? 3 : 4;
  std::vector<std::uint8_t> bytes;
  bytes.reserve(image.rgba.size());
  for (size_t i = 0; i < image.rgba.size(); ++i) {
    if (i % 4 >= first && i % 4 < end) bytes.push_back(image.rgba[i]);
  }
  // Trying every filter on every row takes longer than it is worth.
  constexpr int paeth = 4;
  stbi_write_force_png_filter = paeth;
  stbi_write_png_compression_level = 5;
  std::string png;
  const auto collect = [](void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<size_t>(size));
  };
  stbi_write_png_to_func(collect, &png, static_cast<int>(image.width), static_cast<int>(image.height),
                         static_cast<int>(end - first), bytes.data(), 0);
  return png;
}

}  // namespace shadertool::render
