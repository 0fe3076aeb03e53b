#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

/// Generated pictures that are functions of the texture coordinates.
namespace shadertool::render {

/// Mountains, a lake and a balloon. Each `number` has other ones, at another time of day.
glm::vec4 landscape_at(glm::vec2 uv, int number);

/// Two letters, as coverage in every channel.
glm::vec4 glyph_at(glm::vec2 uv);
/// The same as a distance field, with the outline at one half.
glm::vec4 glyph_distance_at(glm::vec2 uv);
/// The same in colors, with premultiplied alpha.
glm::vec4 cutout_at(glm::vec2 uv);

/// White that fades to nothing from the middle.
glm::vec4 spot_at(glm::vec2 uv);
/// From dark to light along x, through several hues.
glm::vec4 ramp_at(glm::vec2 uv);

}  // namespace shadertool::render
