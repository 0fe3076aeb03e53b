#pragma once

#include "render/inputs/scene.hpp"
#include "render/pixels.hpp"

/// One ray-traced scene: a doll, glossy balls and a block of bricks on a tiled floor. It gives the first photograph,
/// and the buffers of a deferred renderer.
namespace shadertool::render {

Pixels still_life_photo(Extent size);

/// The scene from whose camera the buffers are taken, with the size and the time of `viewing`.
Scene still_life_scene(const Viewing& viewing);

/// `buffer` is the part behind "scene_" of a name that docs/rendering.md lists.
Pixels still_life_buffer(std::string_view buffer, Extent size);

}  // namespace shadertool::render
