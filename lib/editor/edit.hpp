#pragma once

#include "diag/source_file.hpp"

namespace shadertool::editor {

/// New text for bytes of a file.
struct Edit {
  Span span;
  std::string text;
};

using Edits = std::vector<Edit>;

}  // namespace shadertool::editor
