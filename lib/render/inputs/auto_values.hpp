#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <string_view>
#include <vector>

#include "render/inputs/scene.hpp"

namespace shadertool::render {

/// The components of a uniform; matrices are column-major.
using Values = std::vector<double>;

template <class VectorOrMatrix>
Values values_of(const VectorOrMatrix& value) {
  const float* first = glm::value_ptr(value);
  return {first, first + sizeof value / sizeof(float)};
}

/// One element of an auto type other than `texture`. `index` picks the light, or the element of an array type. A light
/// that the scene lacks is black. `texture_size` serves the types that take a texture.
Values auto_value(std::string_view type, size_t index, const Scene& scene, glm::vec3 texture_size = {1, 1, 1});

}  // namespace shadertool::render
