#pragma once

#include "editor/live_check.hpp"

namespace shadertool::editor {

/// The declarations of the name at `place`, or the start of the file that is named there.
std::vector<Span> find_definitions(LiveCheck& live, const Span& place);

}  // namespace shadertool::editor
