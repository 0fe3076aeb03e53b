#pragma once

#define GL_GLEXT_PROTOTYPES
#define EGL_EGLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

// The functions that the tool calls. One that is missing here fails to link.
// clang-format off
#define SHADERTOOL_EGL_FUNCTIONS(X) \
  X(eglBindAPI) X(eglCreateContext) X(eglGetPlatformDisplayEXT) X(eglInitialize) X(eglMakeCurrent) \
  X(eglQueryDeviceStringEXT) X(eglQueryDevicesEXT) X(eglQueryString)
#define SHADERTOOL_GL_FUNCTIONS(X) \
  X(glActiveTexture) X(glAttachShader) X(glBeginQuery) X(glBindBuffer) X(glBindBufferBase) X(glBindFramebuffer) \
  X(glBindImageTexture) X(glBindRenderbuffer) X(glBindTexture) X(glBindVertexArray) X(glBlendFuncSeparate) \
  X(glBlitFramebuffer) X(glBufferData) X(glCheckFramebufferStatus) X(glClear) X(glClearBufferfv) X(glClearBufferiv) \
  X(glClearBufferuiv) X(glClientActiveTexture) X(glColorPointer) X(glCompileShader) X(glCreateProgram) \
  X(glCreateShader) X(glDeleteBuffers) X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteQueries) \
  X(glDeleteRenderbuffers) X(glDeleteShader) X(glDeleteTextures) X(glDeleteVertexArrays) X(glDepthFunc) X(glDisable) \
  X(glDrawArrays) X(glDrawBuffers) X(glEnable) X(glEnableClientState) X(glEnableVertexAttribArray) X(glEndQuery) \
  X(glFogf) X(glFogfv) X(glFramebufferRenderbuffer) X(glFramebufferTexture) X(glGenBuffers) X(glGenFramebuffers) \
  X(glGenQueries) X(glGenRenderbuffers) X(glGenTextures) X(glGenVertexArrays) X(glGenerateMipmap) \
  X(glGetAttribLocation) X(glGetError) X(glGetIntegerv) X(glGetProgramInfoLog) X(glGetProgramResourceIndex) \
  X(glGetProgramResourceLocation) X(glGetProgramResourceiv) X(glGetProgramiv) X(glGetQueryObjectuiv) \
  X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) X(glGetUniformLocation) X(glLightModelfv) X(glLightf) \
  X(glLightfv) X(glLinkProgram) X(glLoadIdentity) X(glLoadMatrixf) X(glMaterialf) X(glMaterialfv) X(glMatrixMode) \
  X(glMinSampleShading) X(glNormalPointer) X(glPatchParameteri) X(glPixelStorei) X(glReadBuffer) X(glReadPixels) \
  X(glRenderbufferStorageMultisample) X(glShaderSource) X(glTexBuffer) X(glTexCoordPointer) X(glTexImage1D) \
  X(glTexImage2D) X(glTexImage3D) X(glTexParameteri) X(glTexStorage1D) X(glTexStorage2D) X(glTexStorage2DMultisample) \
  X(glTexStorage3D) X(glTexStorage3DMultisample) X(glTexSubImage1D) X(glTexSubImage2D) X(glTexSubImage3D) \
  X(glUniform1dv) X(glUniform1fv) X(glUniform1iv) X(glUniform1uiv) X(glUniform2dv) X(glUniform2fv) X(glUniform2iv) \
  X(glUniform2uiv) X(glUniform3dv) X(glUniform3fv) X(glUniform3iv) X(glUniform3uiv) X(glUniform4dv) X(glUniform4fv) \
  X(glUniform4iv) X(glUniform4uiv) X(glUniformBlockBinding) X(glUniformMatrix2dv) X(glUniformMatrix2fv) \
  X(glUniformMatrix2x3dv) X(glUniformMatrix2x3fv) X(glUniformMatrix2x4dv) X(glUniformMatrix2x4fv) \
  X(glUniformMatrix3dv) X(glUniformMatrix3fv) X(glUniformMatrix3x2dv) X(glUniformMatrix3x2fv) X(glUniformMatrix3x4dv) \
  X(glUniformMatrix3x4fv) X(glUniformMatrix4dv) X(glUniformMatrix4fv) X(glUniformMatrix4x2dv) X(glUniformMatrix4x2fv) \
  X(glUniformMatrix4x3dv) X(glUniformMatrix4x3fv) X(glUseProgram) X(glVertexAttribDivisor) X(glVertexAttribIPointer) \
  X(glVertexAttribPointer) X(glVertexPointer) X(glViewport)
// clang-format on

/// EGL and OpenGL, as pointers that hide the system's prototypes. All come from libEGL, which is loaded at run time.
/// Loaders such as libepoxy would also need libOpenGL and libGLESv2, which Mesa's EGL does not bring with it.
namespace shadertool {

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare
#define SHADERTOOL_DECLARE(name) inline decltype(&::name) name = nullptr;
SHADERTOOL_EGL_FUNCTIONS(SHADERTOOL_DECLARE)
SHADERTOOL_GL_FUNCTIONS(SHADERTOOL_DECLARE)
#undef SHADERTOOL_DECLARE

/// False if libEGL is not installed. What EGL lacks stays null.
bool load_gl_functions();

}  // namespace shadertool
