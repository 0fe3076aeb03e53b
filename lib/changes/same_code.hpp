#pragma once

#include "model/program_text.hpp"

namespace shadertool::changes {

bool has_same_text(const ProgramText& a, const ProgramText& b);

/// Whether they differ only in comments, spacing, and branches that are surely not taken.
bool has_same_code(const ProgramText& a, const ProgramText& b);

}  // namespace shadertool::changes
