#pragma once

#include "model/interface.hpp"

namespace shadertool::translate {

/// Fills in the size of each uniform and storage block, and the layout of its members. A shared or packed block gets
/// those of std140, which only some drivers use for it. Runs glslang, so call it in a worker.
void add_block_layouts(Interface& interface);

}  // namespace shadertool::translate
