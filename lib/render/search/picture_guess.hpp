#pragma once

#include "render/search/code_uses.hpp"
#include "render/subject.hpp"

namespace shadertool::render {

/// The named texture that best fits a sampler. A preview's image under that name is then the sampler's.
std::string guess_texture(std::string_view sampler, std::string_view type);

/// Where the other candidates of a photograph stand. It has a cutout only if the program reads alpha.
inline constexpr size_t as_glyph = 1;
inline constexpr size_t as_cutout = 2;

/// For each sampler, the names of the generated pictures to try, the likeliest first. There is one for a sampler whose
/// texture is stated, and an empty name for one that has an image.
std::vector<std::vector<std::string>> guess_pictures(const Subject& subject, CodeUses& uses, bool is_flat);

}  // namespace shadertool::render
