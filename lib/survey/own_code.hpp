#pragma once

#include "files/project.hpp"

namespace shadertool::survey {

/// The application's own code and data: in `root`, and in the git work tree around it. It leaves out what git ignores,
/// what is generated, and other people's code.
std::vector<FilePtr> find_own_code(const std::filesystem::path& root, files::Project& project);

}  // namespace shadertool::survey
