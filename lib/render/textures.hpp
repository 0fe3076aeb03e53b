#pragma once

#include <glm/vec3.hpp>
#include <map>

#include "render/gl_objects.hpp"
#include "render/image.hpp"
#include "render/request.hpp"

namespace shadertool::render {

/// The textures of one draw: the user's images where there are any, and else generated ones.
class Textures {
 public:
  /// Throws `Failure` for an image that cannot be decoded, and before it decodes one that is too large for the driver
  /// or takes the images past `most_pixels`.
  Textures(const std::vector<Asset>& images, size_t most_pixels, GlObjects& objects);

  /// Binds something that fits `sampler_type` to a unit of its own, and returns the unit. An image under the sampler's
  /// name wins over one under the texture's.
  int bind(const std::string& sampler, std::string_view sampler_type, std::string_view texture);

  /// Width, height and depth of what stands for a named texture.
  [[nodiscard]] glm::vec3 size_of(std::string_view texture) const;

 private:
  std::map<std::string, Image, std::less<>> images_;
  std::map<std::string, const Image*, std::less<>> bound_as_;
  std::map<std::pair<const Image*, std::string>, int> units_;
  GlObjects& objects_;
};

}  // namespace shadertool::render
