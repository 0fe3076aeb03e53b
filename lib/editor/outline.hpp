#pragma once

#include "editor/live_check.hpp"
#include "editor/symbols.hpp"

namespace shadertool::editor {

struct OutlineItem {
  std::string name;
  /// Empty for a manifest's shader.
  std::optional<SymbolKind> kind;
  std::string detail;
  Span word;
  /// All of it. It holds `word` and the children.
  Span whole;
  std::vector<OutlineItem> children;
};

/// What a GLSL file declares at global scope, or the shaders of a manifest with their uniforms.
std::vector<OutlineItem> outline_of(LiveCheck& live, const FilePtr& file);

}  // namespace shadertool::editor
