#pragma once

#include <string>
#include <vector>

namespace shadertool::files {

/// A file stem for each of `names`: safe on every system and in a URL, and distinct even where case is ignored. A name
/// that is already such a stem is kept. Any other gets a hash of itself, so that no stem depends on the other names.
std::vector<std::string> safe_stems(const std::vector<std::string>& names);

}  // namespace shadertool::files
