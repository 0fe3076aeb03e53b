#include "support/pictures.hpp"

#include <cmath>

#include "base/format.hpp"

namespace shadertool::test {

bool is_varied(const render::Image& image) {
  double sum = 0;
  double squares = 0;
  for (size_t at = 0; at < image.rgba.size(); at += 4) {
    const double level = (image.rgba[at] + image.rgba[at + 1] + image.rgba[at + 2]) / 3.0;
    sum += level;
    squares += level * level;
  }
  const auto count = static_cast<double>(image.width * image.height);
  const double mean = sum / count;
  return mean > 30 && mean < 225 && std::sqrt(squares / count - mean * mean) > 15;
}

size_t count_covered(const render::Image& image) {
  size_t covered = 0;
  for (size_t at = 0; at < image.rgba.size(); at += 4)
    covered += Rgb{image.rgba[at], image.rgba[at + 1], image.rgba[at + 2]} == background ? 0U : 1U;
  return covered;
}

Files filter(const std::string& color, const Files& uniforms, const std::string& preview) {
  std::string declarations = "varying vec2 uv;";
  Strings entries;
  for (const auto& [name, type] : uniforms) {
    declarations += fmt::format(" uniform {} {};", type, name);
    entries.push_back(runtime(name, type));
  }
  return program({{"a.frag", painting(declarations, color)},
                  {"a.vert",
                   "varying vec2 uv; attribute vec4 position; attribute vec2 texcoord;\n"
                   "void main() { uv = texcoord; gl_Position = position; }"}},
                 entries, preview.empty() ? "" : tag("preview", preview));
}

Drawn::Drawn(const Files& files, const std::string& options)
    : sandbox(files), ran(sandbox.run("render -o out --size 64 " + options)) {
  if (ran.status != 0) throw std::runtime_error("render failed: " + ran.out + ran.err);
  thumbnail = ran.json()["thumbnails"].at(0);
}

}  // namespace shadertool::test
