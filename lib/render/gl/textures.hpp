#pragma once

#include <map>

#include "render/gl/gl_objects.hpp"
#include "render/inputs/pictures.hpp"

namespace shadertool::render {

/// Throws `Failure` if the image for `name` is larger than the driver's limit of that name.
void check_texture_size(const std::string& name, const Image& image, GLenum limit_name);

/// The target for a sampler type or an image type.
GLenum texture_target(std::string_view type);

/// A multisample texture takes no upload, so the bound one gets storage and one color.
void fill_multisample(GLenum target, GLenum internal, GLuint texture, GLsizei size, GlObjects& objects);

/// The textures of the samplers of one draw.
class Textures {
 public:
  /// Binds `picture`, in the shape of `sampler_type`, to a unit of its own, and returns the unit.
  int bind(const std::string& sampler, std::string_view sampler_type, const PicturePtr& picture, bool is_volume);

 private:
  std::map<std::pair<PicturePtr, std::string>, int> units_;
  GlObjects objects_;
};

}  // namespace shadertool::render
