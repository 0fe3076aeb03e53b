#pragma once

#include <string>
#include <string_view>

namespace shadertool::render {

/// An OBJ file in the form that tinyobjloader reads rightly: without comments, continued lines and the zeros that some
/// exporters write for a missing index. Lines keep their numbers. Throws `Failure` for a number that it would misread.
std::string plain_obj_text(std::string_view text);

}  // namespace shadertool::render
