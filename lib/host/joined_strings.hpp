#pragma once

#include "host/strings.hpp"

namespace shadertool::host {

/// The strings that the expressions of a language without macros make: sums, joined lists, interpolations and later
/// additions. They have no `name` yet.
std::vector<String> find_joined_strings(const Syntax& syntax, const FilePtr& file);

}  // namespace shadertool::host
