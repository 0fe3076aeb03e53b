#pragma once

#include "files/project.hpp"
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
};

/// Joins the parts, each on lines of its own, and replaces each `#include` that the compilers would read by the file's
/// text. Takes out `#line`, so that every line number in a compiler's log is a line of the result, and writes in what
/// `__LINE__` would have been. Empty, after a finding, if a file is missing or a limit is passed.
std::optional<MappedText> resolve_includes(std::span<const Part> parts, Language language,
                                           const std::vector<FileRef>& include_dirs, Sources sources,
                                           Findings& findings);

/// Adds the clues of the parts, and of all that they may include in some language.
void gather_clues(std::span<const Part> parts, const std::vector<FileRef>& include_dirs, Sources sources,
                  LanguageClues& clues);

}  // namespace shadertool::source
