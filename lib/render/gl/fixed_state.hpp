#pragma once

#include <optional>

#include "render/inputs/auto_values.hpp"

namespace shadertool::render {

/// The scene's value for a piece of fixed-function state, such as `gl_LightSource[0].position`, under the name that
/// `translate` gives it. Empty for any other name. It is what OpenGL itself derives after `load_fixed_state`.
std::optional<Values> fixed_state_value(std::string_view name, const Scene& scene);

/// Loads the scene into the current compatibility context. `lit` turns on the fixed function's own lighting.
void load_fixed_state(const Scene& scene, bool lit);

}  // namespace shadertool::render
