#pragma once

#include "support/projects.hpp"

namespace shadertool::test {

inline std::string sources(std::string_view source, const std::string& more = "") {
  return tag("application", tag("source", source) + more);
}

/// A shader with `uniform vec4 tint`, or `glsl` and `uniforms` in its place, and one file of code that uses it.
inline Files game(const std::string& path, const std::string& code, const std::string& glsl = tinted,
                  const Strings& uniforms = {runtime("tint", "vec4")}) {
  Files files = fragment(glsl, uniforms, sources(path));
  files[path] = code;
  return files;
}

inline Files with(Files files, const Files& more) {
  for (const auto& [name, text] : more) files[name] = text;
  return files;
}

}  // namespace shadertool::test
