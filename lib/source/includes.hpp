#pragma once

#include "diag/mapped_text.hpp"
#include "files/project.hpp"
#include "model/manifest.hpp"

namespace shadertool::source {

/// Replaces each `#include` that the compilers would read by the file's text. Takes out `#line`, so that every line
/// number in a compiler's log is a line of the result, and writes in what `__LINE__` would have been.
/// Empty, after a finding, if a file is missing or a limit is passed.
std::optional<MappedText> resolve_includes(MappedText text, std::optional<Language> language,
                                           const std::vector<FileRef>& include_dirs, files::Project& project,
                                           Findings& findings);

}  // namespace shadertool::source
