#pragma once

#include <string>

#include "model/interface.hpp"

namespace shadertool::report {

/// `word`, with an underscore behind it if C, C++ or a system's headers keep it for themselves.
std::string c_identifier(std::string_view word);

/// A struct called `name` that lies in memory as a `std140` or `std430` block does, after the structs of its members.
/// The block must have its layout worked out.
std::string c_struct(const Variable& block, const std::string& name);

}  // namespace shadertool::report
