#pragma once

#include "model/manifest.hpp"
#include "translate/request.hpp"

namespace shadertool::report {

/// JSON that tells an application where a translation expects each uniform. `files` has an entry for each stage, and
/// `original` supplies the initializers, which the application now has to apply.
std::string binding_map(const std::string& name, std::string_view language, const Translation& translation,
                        const std::vector<StageEntry>& files, const Interface& original);

}  // namespace shadertool::report
