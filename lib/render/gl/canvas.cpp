#include "render/gl/canvas.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/gtc/vec1.hpp>

#include "render/failure.hpp"

namespace shadertool::render {
namespace {

GLenum storage_of(const CanvasFormat& format) {
  if (format.scalar == Scalar::int32) return GL_RGBA32I;
  if (format.scalar == Scalar::uint32) return GL_RGBA32UI;
  // Only a normalized target clamps what it blends.
  return format.alpha == AlphaUse::ignore ? GL_RGBA32F : GL_RGBA8;
}

template <class Pixel>
std::vector<Pixel> read_pixels(Extent size, GLenum format, GLenum type) {
  std::vector<Pixel> pixels(size.pixels());
  glReadPixels(0, 0, size.width, size.height, format, type, pixels.data());
  return pixels;
}

template <class Pixel>
std::vector<glm::vec4> read_as_floats(Extent size, GLenum format, GLenum type, float unit = 1) {
  std::vector<glm::vec4> floats;
  for (const Pixel pixel : read_pixels<Pixel>(size, format, type)) floats.push_back(glm::vec4(pixel) / unit);
  return floats;
}

}  // namespace

Canvas::Canvas(const CanvasFormat& format) : format_(format), query_(objects_.query()) {
  const bool is_multisampled = holds_floats() && !format.per_pixel;
  target_ = make_framebuffer(is_multisampled ? 4 : 0, true);
  resolved_ = is_multisampled ? make_framebuffer(0, false) : target_;
  if (is_multisampled) objects_.enable(GL_SAMPLE_SHADING);
  glMinSampleShading(1);
  if (format.alpha == AlphaUse::ignore || !format.overlaps) objects_.enable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glViewport(0, 0, format.size.width, format.size.height);
  if (format.alpha == AlphaUse::ignore) return;
  objects_.enable(GL_BLEND);
  glBlendFuncSeparate(format.alpha == AlphaUse::blend ? GL_SRC_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                      GL_ONE_MINUS_SRC_ALPHA);
}

GLuint Canvas::make_framebuffer(GLsizei samples, bool has_depth) {
  const GLuint framebuffer = objects_.framebuffer();
  const auto attach = [&](GLenum attachment, GLenum storage) {
    const GLuint buffer = objects_.renderbuffer();
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, storage, format_.size.width, format_.size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  if (has_depth) attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
  std::vector<GLenum> buffers(format_.location.value_or(0) + 1, GL_NONE);
  if (format_.location) attach(buffers.back() = GL_COLOR_ATTACHMENT0 + *format_.location, storage_of(format_));
  glDrawBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
  glReadBuffer(buffers.back());
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw Failure("the driver has no target of this size and format");
  return framebuffer;
}

void Canvas::clear_color(glm::vec4 ground) const {
  if (!format_.location) return;
  const auto buffer = static_cast<GLint>(*format_.location);
  if (format_.scalar == Scalar::int32) return glClearBufferiv(GL_COLOR, buffer, std::array<GLint, 4>{}.data());
  if (format_.scalar == Scalar::uint32) return glClearBufferuiv(GL_COLOR, buffer, std::array<GLuint, 4>{}.data());
  glClearBufferfv(GL_COLOR, buffer, glm::value_ptr(ground));
}

Frame Canvas::paint(glm::vec4 ground, const std::function<void()>& draw) const {
  glBindFramebuffer(GL_FRAMEBUFFER, target_);
  glClear(GL_DEPTH_BUFFER_BIT);
  // With the depth in place, only the nearest surface is blended.
  if (format_.alpha != AlphaUse::ignore && !format_.overlaps) draw();
  clear_color(ground);
  glBeginQuery(GL_ANY_SAMPLES_PASSED, query_);
  draw();
  glEndQuery(GL_ANY_SAMPLES_PASSED);

  if (resolved_ != target_) {
    const auto [width, height] = format_.size;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved_);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved_);
  }
  Frame frame{read()};
  GLuint any_samples = 0;
  glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &any_samples);
  frame.blank = any_samples == 0;
  return frame;
}

Pixels Canvas::read() const {
  const Extent size = format_.size;
  if (format_.alpha != AlphaUse::ignore)
    return {size, read_as_floats<glm::u8vec4>(size, GL_RGBA, GL_UNSIGNED_BYTE, 255)};
  if (holds_floats()) return {size, read_pixels<glm::vec4>(size, GL_RGBA, GL_FLOAT)};
  const auto depths =
      read_as_floats<glm::uvec1>(size, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, static_cast<float>(UINT32_MAX));
  Pixels pixels{size, !format_.location ? depths
                      : format_.scalar == Scalar::int32
                          ? read_as_floats<glm::ivec4>(size, GL_RGBA_INTEGER, GL_INT)
                          : read_as_floats<glm::uvec4>(size, GL_RGBA_INTEGER, GL_UNSIGNED_INT)};
  for (size_t i = 0; i < depths.size(); ++i) pixels.values[i].a = depths[i].r < 1 ? 1 : 0;
  return pixels;
}

}  // namespace shadertool::render
