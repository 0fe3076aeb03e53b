#include "render/canvas.hpp"

#include <algorithm>
#include <glm/glm.hpp>

#include "render/failure.hpp"

namespace shadertool::render {
namespace {

constexpr GLsizei samples = 4;

void attach(GLenum attachment, GLenum format, GLsizei sample_count, GLsizei size, GlObjects& objects) {
  const GLuint storage = objects.renderbuffer();
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, sample_count, format, size, size);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

Frame to_frame(const std::vector<glm::vec4>& pixels, size_t size) {
  Frame frame{{size, size}};
  frame.image.rgba.reserve(4 * pixels.size());
  for (size_t y = size; y-- > 0;) {
    for (size_t x = 0; x < size; ++x) {
      glm::vec4 color = pixels[y * size + x];
      if (glm::any(glm::isnan(color)) || glm::any(glm::isinf(color))) {
        ++frame.invalid_pixels;
        color = {1, 0, 1, 1};
      }
      const glm::u8vec4 bytes(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
      frame.image.rgba.insert(frame.image.rgba.end(), {bytes.r, bytes.g, bytes.b, 255});
    }
  }
  return frame;
}

}  // namespace

Canvas::Canvas(int size, GlObjects& objects) : size_(size), resolved_(objects.framebuffer()) {
  attach(GL_COLOR_ATTACHMENT0, GL_RGBA32F, 0, size, objects);
  multisampled_ = objects.framebuffer();
  attach(GL_COLOR_ATTACHMENT0, GL_RGBA32F, samples, size, objects);
  attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples, size, objects);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw Failure("the driver has no multisampled float target of this size");
  query_ = objects.query();
  objects.enable(GL_DEPTH_TEST);
  objects.enable(GL_SAMPLE_SHADING);
  glMinSampleShading(1);
  glDepthFunc(GL_LEQUAL);
  glViewport(0, 0, size, size);
}

Frame Canvas::paint(glm::vec3 background, const std::function<void()>& draw) const {
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled_);
  glClearColor(background.r, background.g, background.b, 1);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glBeginQuery(GL_ANY_SAMPLES_PASSED, query_);
  draw();
  glEndQuery(GL_ANY_SAMPLES_PASSED);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
  glBlitFramebuffer(0, 0, size_, size_, 0, 0, size_, size_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
  const auto size = static_cast<size_t>(size_);
  std::vector<glm::vec4> pixels(size * size);
  glReadPixels(0, 0, size_, size_, GL_RGBA, GL_FLOAT, pixels.data());
  GLuint any_samples = 0;
  glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &any_samples);

  Frame frame = to_frame(pixels, size);
  frame.blank = any_samples == 0;
  return frame;
}

}  // namespace shadertool::render
