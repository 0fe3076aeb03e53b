#pragma once

#include "files/project.hpp"
#include "source/dialect.hpp"

namespace shadertool::source {

/// The first place that has the file; else the first place that was tried.
std::filesystem::path find_include(const lex::IncludeName& name, const std::filesystem::path& includer,
                                   const Dialect& dialect, files::Project& project);

/// Whether the name is one of the engine's own includes, which lie in its package.
bool is_engines_own(const lex::IncludeName& name, const Dialect& dialect);

}  // namespace shadertool::source
