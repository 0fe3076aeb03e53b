#pragma once

#include "files/project.hpp"
#include "source/dialect.hpp"
#include "source/library.hpp"

namespace shadertool::source {

/// Where a program's text comes from.
struct Sources {
  files::Project& project;
  Library& library;
};

/// One of the texts that make up a unit, from `begin` on.
struct Part {
  const GlslText* text = nullptr;
  size_t begin = 0;
  /// Whether it is the tool's or the engine's text, whose branches are not the user's to cover.
  bool is_supplied = false;
};

/// A conditional branch in a user's file, by its directive.
struct Branch {
  Span directive;
  bool is_built = false;
};

/// Joins the parts, each on lines of its own, and replaces each `#include` that the compilers would read by the file's
/// text. Takes out `#line`, so that every line number in a compiler's log is a line of the result, and writes in what
/// `__LINE__` would have been. Empty, after a finding, if a file is missing or a limit is passed. Adds the branches
/// that count.
std::optional<MappedText> resolve_includes(std::span<const Part> parts, Language language, const Dialect& dialect,
                                           Sources sources, Findings& findings, std::vector<Branch>& branches);

/// Adds the clues of the parts, and of all that they may include in some language.
void gather_clues(std::span<const Part> parts, const Dialect& dialect, Sources sources, LanguageClues& clues);

}  // namespace shadertool::source
