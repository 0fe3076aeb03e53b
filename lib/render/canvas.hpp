#pragma once

#include <glm/vec3.hpp>

#include "render/gl_objects.hpp"
#include "render/image.hpp"

namespace shadertool::render {

struct Frame {
  Image image;
  bool blank = false;
  size_t invalid_pixels = 0;
};

/// A float target, so that NaN survives, in which the fragment shader runs for each of four samples a pixel. That
/// smooths patterns as well as edges, while `gl_FragCoord` keeps counting the picture's own pixels.
class Canvas {
 public:
  /// Throws `Failure`.
  Canvas(int size, GlObjects& objects);

  /// Clears, runs `draw`, and reads the result back.
  [[nodiscard]] Frame paint(glm::vec3 background, const std::function<void()>& draw) const;

 private:
  GLsizei size_;
  GLuint resolved_ = 0;
  GLuint multisampled_ = 0;
  GLuint query_ = 0;
};

}  // namespace shadertool::render
