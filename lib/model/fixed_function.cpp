#include "model/fixed_function.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"

namespace shadertool {

bool is_fixed_function_builtin(std::string_view name) {
  if (name == "ftransform") return true;
  if (!name.starts_with("gl_")) return false;
  name.remove_prefix(3);
  constexpr auto families =
      std::to_array<std::string_view>({"ModelView", "ProjectionMatrix", "TextureMatrix", "Normal", "MultiTexCoord",
                                       "Light", "FrontLight", "BackLight", "Fog", "EyePlane", "ObjectPlane"});
  return std::ranges::any_of(families, [&](std::string_view family) { return name.starts_with(family); }) ||
         lists_word(
             "Vertex Color SecondaryColor TexCoord FrontColor BackColor FrontSecondaryColor BackSecondaryColor "
             "ClipVertex ClipPlane Point PointParameters FrontMaterial BackMaterial MaterialParameters TextureEnvColor "
             "MaxLights MaxClipPlanes MaxTextureUnits MaxTextureCoords",
             name);
}

}  // namespace shadertool
