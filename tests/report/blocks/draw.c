// Fills the header's structs, draws with them, and prints the pixel: 255 in each channel whose values arrived.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <stdio.h>
#include <stdlib.h>

#include "shaders.h"

static void attach(GLuint program, GLenum stage, const char* path) {
  char text[4096] = {0};
  const char* start = text;
  FILE* file = fopen(path, "r");
  if (file == NULL || fread(text, 1, sizeof text - 1, file) == 0) exit(1);
  fclose(file);
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
}

static void upload(GLenum target, GLuint binding, const void* data, size_t size) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBufferBase(target, binding, buffer);
  glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

int main(void) {
  EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  eglInitialize(display, NULL, NULL);
  eglBindAPI(EGL_OPENGL_API);
  const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
  eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, version));

  GLuint pixels = 0, frame = 0, vertices = 0;
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 1, 1);
  glGenFramebuffers(1, &frame);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
  glViewport(0, 0, 1, 1);
  glGenVertexArrays(1, &vertices);
  glBindVertexArray(vertices);

  const GLuint program = glCreateProgram();
  attach(program, GL_VERTEX_SHADER, "blocks.vert");
  attach(program, GL_FRAGMENT_SHADER, "blocks.frag");
  glLinkProgram(program);
  glUseProgram(program);
  GLint size = 0;
  glGetActiveUniformBlockiv(program, glGetUniformBlockIndex(program, SHADER_BLOCKS_BLOCK_Look),
                            GL_UNIFORM_BLOCK_DATA_SIZE, &size);
  if (size != sizeof(Look)) return 1;

  Look look = {.base = {0, 0, 1}, .fade = 2, .new_ = 7, .fine = {0, 8}};
  look.level[1][2].value = 3;
  look.turn[2][1] = 4;
  look.skew[2][1] = 5;
  look.lamps[1].on = 1;
  look.lamps[1].reach = 6;
  upload(GL_UNIFORM_BUFFER, 0, &look, sizeof look);

  const size_t bytes = offsetof(Cells, cells) + 3 * sizeof(Cells_cells);
  Cells* cells = calloc(1, bytes);
  Cells_cells* rest = (Cells_cells*)((char*)cells + offsetof(Cells, cells));
  cells->corners[1].value[1] = 9;
  cells->spin[1][0] = 10;
  rest[2].at[1] = 11;
  rest[2].id = 12;
  upload(GL_SHADER_STORAGE_BUFFER, 1, cells, bytes);

  unsigned char pixel[4] = {0};
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
  printf("%d %d %d %d\n", pixel[0], pixel[1], pixel[2], pixel[3]);
  return 0;
}
