#pragma once

#include "editor/live_check.hpp"
#include "editor/named_unit.hpp"

namespace shadertool::editor {

using UnitPtr = std::shared_ptr<const NamedUnit>;
/// Is shown a unit's text and its origins before that is read.
using UnitTest = std::function<bool(std::string_view, const AssembledUnit&)>;

/// The units of a shader as its files are now, one for each set of files that its variants make a stage of. Where a
/// fault leaves no program, each of its files stands alone. It stops after `most`.
std::vector<UnitPtr> units_of(workspace::Check& check, size_t index, workspace::Resources& resources,
                              const UnitTest& is_wanted, size_t most = SIZE_MAX);

/// A file by itself. Null if it is no text.
UnitPtr unit_of_file(const FilePtr& file);

/// A place in GLSL, within the first unit that has it.
struct Cursor {
  UnitPtr unit;
  size_t offset = 0;
  workspace::Check* check = nullptr;
  /// Empty if no shader has the place.
  std::optional<size_t> shader;
};

/// Empty if `place` is not in GLSL.
std::optional<Cursor> find_cursor(LiveCheck& live, const Span& place);

}  // namespace shadertool::editor
