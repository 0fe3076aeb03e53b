#pragma once

#include "diag/mapped_text.hpp"

namespace shadertool::host {

MappedText without_leading_space(const MappedText& text);

/// Kotlin's `trimMargin`: each line loses all up to a leading `|`.
MappedText without_margins(const MappedText& text);

}  // namespace shadertool::host
