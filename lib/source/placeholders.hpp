#pragma once

#include "diag/mapped_text.hpp"
#include "model/manifest.hpp"

namespace shadertool::source {

/// In one pass, and the longest name first. `@fog` leaves `@fogDepth` alone. It stops once the text is past the size
/// of a program.
MappedText fill_placeholders(const MappedText& text, std::vector<const Placeholder*> placeholders);

}  // namespace shadertool::source
