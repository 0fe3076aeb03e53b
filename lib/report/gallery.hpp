#pragma once

#include <functional>

#include "outcome/outcome.hpp"

namespace shadertool::report {

/// For each shader, its part of the gallery. It names its pictures by their files, so it is small enough to keep.
std::vector<std::string> gallery_cards(const Outcome& outcome);

/// One HTML page of `cards`, which may include those of earlier runs, with the pictures that `read` gives inside it.
std::string gallery(const Outcome& outcome, bool strict, const std::vector<std::string_view>& cards,
                    const std::function<std::string(const std::string& name)>& read);

}  // namespace shadertool::report
