#pragma once

#include "render/search/value_guess.hpp"

namespace shadertool::render {

/// `shape` times each factor.
Guess scaled(const Values& shape, const Values& factors, std::string_view tie = "");

/// For floats that are no part of the scene: sizes from tiny to large, ordered by the name and by what the code does.
Guess guess_magnitude(const Unknown& unknown, const Name& name, glm::vec2 source_size);

Guess guess_whole_number(const Unknown& unknown, const Name& name);

}  // namespace shadertool::render
