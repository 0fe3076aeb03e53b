#pragma once

#include <functional>

#include "outcome/outcome.hpp"

namespace shadertool::report {

/// One HTML page of `cards`, which may include those of earlier runs. The pictures that `read` gives are inside it,
/// unless they are so many that it would open slowly.
std::string gallery(const Outcome& outcome, bool strict, const std::vector<std::string_view>& cards,
                    const std::function<std::string(const std::string& name)>& read);

}  // namespace shadertool::report
