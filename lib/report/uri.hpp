#pragma once

#include <string>

namespace shadertool::report {

/// A relative path as a URI reference.
std::string uri_of(const std::string& path);

}  // namespace shadertool::report
