#include "render/pixels.hpp"

#include <glm/glm.hpp>

namespace shadertool::render {

bool is_invalid(glm::vec4 color) { return glm::any(glm::isnan(color)) || glm::any(glm::isinf(color)); }

Image to_image(const Pixels& pixels) {
  Image image{static_cast<size_t>(pixels.size.width), static_cast<size_t>(pixels.size.height)};
  image.rgba.reserve(4 * pixels.values.size());
  for (size_t y = image.height; y-- > 0;) {
    for (size_t x = 0; x < image.width; ++x) {
      const glm::vec4 color = pixels.values[y * image.width + x];
      const glm::u8vec4 bytes(glm::clamp(is_invalid(color) ? glm::vec4(1, 0, 1, 1) : color, 0.0F, 1.0F) * 255.0F +
                              0.5F);
      image.rgba.insert(image.rgba.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
    }
  }
  return image;
}

Pixels resampled(const Image& image, Extent size) {
  const glm::vec2 texels(image.width, image.height);
  const auto texel = [&](glm::vec2 at) {
    const glm::vec2 inside = glm::clamp(at, glm::vec2(0), texels - 1.0F);
    const std::uint8_t* bytes = image.pixel(static_cast<size_t>(inside.x), static_cast<size_t>(inside.y));
    return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0F;
  };
  return Pixels::painted(size, [&](glm::vec2 uv) {
    const glm::vec2 at = glm::vec2(uv.x, 1 - uv.y) * texels - 0.5F;
    const glm::vec2 corner = glm::floor(at);
    const glm::vec2 share = at - corner;
    return glm::mix(glm::mix(texel(corner), texel(corner + glm::vec2(1, 0)), share.x),
                    glm::mix(texel(corner + glm::vec2(0, 1)), texel(corner + 1.0F), share.x), share.y);
  });
}

}  // namespace shadertool::render
