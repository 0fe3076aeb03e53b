#pragma once

#include <variant>

#include "editor/live_check.hpp"
#include "editor/symbols.hpp"

namespace shadertool::editor {

struct Completion {
  std::string name;
  std::variant<SymbolKind, BuiltinName::Kind> kind;
  /// Its declaration.
  std::string detail;
};

/// All that may stand at `place`, the shader's own names first. The editor picks by the letters typed.
std::vector<Completion> complete(LiveCheck& live, const Span& place);

}  // namespace shadertool::editor
