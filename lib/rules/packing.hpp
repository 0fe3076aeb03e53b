#pragma once

#include <cstddef>
#include <vector>

namespace shadertool::rules {

/// A variable on the grid of four columns that GLSL ES packs uniforms and varyings into.
struct Footprint {
  size_t columns = 4;
  size_t rows = 1;
};

/// The fewest rows in which the algorithm of GLSL ES 1.00, Appendix A.7, places them all.
size_t packed_rows(std::vector<Footprint> variables);

}  // namespace shadertool::rules
