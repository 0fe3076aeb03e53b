#pragma once

#include "model/basic_type.hpp"
#include "render/auto_values.hpp"

namespace shadertool::render {

/// What the rest of the program says about how to read one name.
struct GuessContext {
  /// Whether a single matrix has to do all the work of the vertex stage.
  bool lone_matrix = false;
  /// Whether it reads textures, which a color then only tints.
  bool textured = false;
  /// The size of the array that the name is an element of.
  size_t elements = 1;
};

/// A value for a uniform that nothing sets, such as `lights[1].position`, by what its name and type suggest. A matrix
/// is never zero.
Values guess_value(std::string_view name, BasicType type, const Scene& scene, GuessContext context);

/// The named texture that best fits a sampler's name.
std::string_view guess_texture(std::string_view sampler);

}  // namespace shadertool::render
