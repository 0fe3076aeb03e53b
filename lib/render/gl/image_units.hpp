#pragma once

#include "render/gl/gl_objects.hpp"
#include "render/pixels.hpp"
#include "render/slots.hpp"

namespace shadertool::render {

/// Binds `pixels` to an image unit, in the shape and the format that the image uniform declares.
void bind_image(GLuint unit, const Slot& slot, const Pixels& pixels, GlObjects& objects);

}  // namespace shadertool::render
