#pragma once

#include "model/basic_type.hpp"
#include "model/interface.hpp"

namespace shadertool::render {

/// Something that a program leaves in the framebuffer.
struct Output {
  /// As the GLSL spells it, such as `gl_FragData[1]`.
  std::string name;
  Scalar scalar = Scalar::float32;
  /// Empty if the driver chooses.
  std::optional<unsigned> location = 0;
  bool is_depth = false;
  bool has_alpha = true;
};

Output depth_output();

/// What gets a picture: each color that the program writes, by location, or else its depth. Never empty.
std::vector<Output> shown_outputs(const Interface& interface);

}  // namespace shadertool::render
