#pragma once

#include "host/mentions.hpp"

namespace shadertool::host {

/// Follows `strings` and the parameters of functions into the calls that they are given to, and locations into uploads.
void add_calls(const Code& code, const Variables& variables, const std::vector<StringUse>& strings, Facts& facts);

}  // namespace shadertool::host
