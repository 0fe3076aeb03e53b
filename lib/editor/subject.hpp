#pragma once

#include "editor/units.hpp"

namespace shadertool::editor {

enum class Side : std::uint8_t { glsl, manifest, application };

/// What the word at a place stands for.
struct Subject {
  /// At the word itself, or for a word outside GLSL at its declaration.
  Cursor cursor;
  /// Of the cursor's unit. Null for a name that the unit does not declare, such as a built-in one.
  const Symbol* symbol = nullptr;
  Span word;
  Side side = Side::glsl;
};

/// Empty if there is no name at `place`.
std::optional<Subject> find_subject(LiveCheck& live, const Span& place);

/// One step of a name that a manifest gives a uniform.
struct ListedName {
  /// The whole name, as in `lights[1].color`.
  std::string path;
  size_t step = 0;
  Span word;
};

/// Those of the shader's entries, and of its preview.
std::vector<ListedName> listed_names(const Shader& shader);

}  // namespace shadertool::editor
