#include "render/inputs/noise.hpp"

#include <cstdint>
#include <glm/glm.hpp>

namespace shadertool::render {
namespace {

float lattice_value(int x, int y) {
  std::uint32_t mixed = static_cast<std::uint32_t>(x) * 0x9E3779B1U + static_cast<std::uint32_t>(y) * 0x7A3C5E2BU;
  mixed = (mixed ^ mixed >> 15U) * 0x5D1F3A97U;
  return static_cast<float>((mixed ^ mixed >> 13U) & 0xFFFFU) / 0xFFFF;
}

}  // namespace

float fractal_noise(glm::vec2 at, int octaves) {
  float sum = 0;
  float total = 0;
  float weight = 1;
  for (int octave = 0; octave < octaves; ++octave) {
    const glm::ivec2 cell(glm::floor(at));
    const glm::vec2 share = glm::smoothstep(0.0F, 1.0F, at - glm::vec2(cell));
    const auto along_row = [&](int y) {
      return glm::mix(lattice_value(cell.x, y), lattice_value(cell.x + 1, y), share.x);
    };
    sum += weight * glm::mix(along_row(cell.y), along_row(cell.y + 1), share.y);
    total += weight;
    weight /= 2;
    at = at * 2.03F + 17.0F;
  }
  return sum / total;
}

}  // namespace shadertool::render
