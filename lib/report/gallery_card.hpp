#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::report {

/// A card starts with this and its folder, in quotes.
inline constexpr std::string_view card_opening = "<article data-folder=";

/// For each shader, its part of the gallery. It names its pictures by their files, so it is small enough to keep.
std::vector<std::string> gallery_cards(const Outcome& outcome, Extent size, int frames);

std::string finding_html(const Outcome& outcome, const Finding& finding);

/// Lets a line of escaped text break behind its separators.
std::string breakable(std::string_view markup);

}  // namespace shadertool::report
