#pragma once

#include "model/basic_type.hpp"
#include "render/gl/gl_objects.hpp"
#include "render/pixels.hpp"

namespace shadertool::render {

struct Frame {
  /// For the depth and for integers, alpha tells only whether a pixel was drawn.
  Pixels pixels;
  bool blank = false;
};

struct CanvasFormat {
  Extent size;
  /// Of the output that it takes. Empty for the depth.
  std::optional<unsigned> location;
  Scalar scalar = Scalar::float32;
  /// Otherwise the fragment shader runs for each of four samples a pixel. That smooths patterns as well as edges, while
  /// `gl_FragCoord` keeps counting the picture's own pixels.
  bool per_pixel = false;
  AlphaUse alpha = AlphaUse::ignore;
  /// Whether blended fragments show through each other, as particles do. A surface hides what is behind it.
  bool overlaps = false;

  friend bool operator==(const CanvasFormat&, const CanvasFormat&) = default;
};

/// A target for one output. Unless it blends, it holds floats, so that NaN survives.
class Canvas {
 public:
  /// Throws `Failure`.
  explicit Canvas(const CanvasFormat& format);

  [[nodiscard]] const CanvasFormat& format() const { return format_; }
  /// Clears, runs `draw`, and reads the result back.
  [[nodiscard]] Frame paint(glm::vec4 ground, const std::function<void()>& draw) const;

 private:
  [[nodiscard]] bool holds_floats() const { return format_.location && format_.scalar == Scalar::float32; }
  GLuint make_framebuffer(GLsizei samples, bool has_depth);
  void clear_color(glm::vec4 ground) const;
  [[nodiscard]] Pixels read() const;

  CanvasFormat format_;
  GlObjects objects_;
  GLuint target_ = 0;
  /// The target itself, unless that has several samples.
  GLuint resolved_ = 0;
  GLuint query_ = 0;
};

}  // namespace shadertool::render
