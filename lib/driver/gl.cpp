#include "driver/gl.hpp"

#include <dlfcn.h>

namespace shadertool {

bool load_gl_functions() {
  void* library = ::dlopen("libEGL.so.1", RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) return false;
  const auto address_of = reinterpret_cast<decltype(&::eglGetProcAddress)>(::dlsym(library, "eglGetProcAddress"));
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to assign to
#define SHADERTOOL_LOAD(name) name = reinterpret_cast<decltype(name)>(address_of(#name));
  SHADERTOOL_EGL_FUNCTIONS(SHADERTOOL_LOAD)
  SHADERTOOL_GL_FUNCTIONS(SHADERTOOL_LOAD)
#undef SHADERTOOL_LOAD
  return true;
}

}  // namespace shadertool
