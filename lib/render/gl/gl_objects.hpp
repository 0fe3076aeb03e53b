#pragma once

#include <functional>
#include <vector>

#include "driver/gl.hpp"

namespace shadertool::render {

/// Owns the GL objects and settings of one draw, so that the next finds the context as if it were new.
class GlObjects {
 public:
  GlObjects() = default;
  GlObjects(const GlObjects&) = delete;
  GlObjects& operator=(const GlObjects&) = delete;
  ~GlObjects() {
    for (; !undo_.empty(); undo_.pop_back()) undo_.back()();
  }

  /// Each makes an object and binds it.
  GLuint texture(GLenum target) { return bound(glGenTextures, glDeleteTextures, glBindTexture, target); }
  GLuint buffer(GLenum target) { return bound(glGenBuffers, glDeleteBuffers, glBindBuffer, target); }
  GLuint framebuffer() { return bound(glGenFramebuffers, glDeleteFramebuffers, glBindFramebuffer, GL_FRAMEBUFFER); }
  GLuint renderbuffer() {
    return bound(glGenRenderbuffers, glDeleteRenderbuffers, glBindRenderbuffer, GL_RENDERBUFFER);
  }
  void vertex_array() { glBindVertexArray(make(glGenVertexArrays, glDeleteVertexArrays)); }
  GLuint query() { return make(glGenQueries, glDeleteQueries); }

  void enable(GLenum capability) {
    glEnable(capability);
    undo_.emplace_back([capability] { glDisable(capability); });
  }

  void use_program(GLuint program) {
    glUseProgram(program);
    undo_.emplace_back([] { glUseProgram(0); });
  }

 private:
  GLuint make(PFNGLGENBUFFERSPROC generate, PFNGLDELETEBUFFERSPROC destroy) {
    GLuint id = 0;
    generate(1, &id);
    undo_.emplace_back([destroy, id] { destroy(1, &id); });
    return id;
  }

  GLuint bound(PFNGLGENBUFFERSPROC generate, PFNGLDELETEBUFFERSPROC destroy, PFNGLBINDBUFFERPROC bind, GLenum target) {
    const GLuint id = make(generate, destroy);
    bind(target, id);
    return id;
  }

  std::vector<std::function<void()>> undo_;
};

}  // namespace shadertool::render
