#pragma once

#include "host/code.hpp"

namespace shadertool::host {

/// How a call fills values into a literal: at `{}` or at `%d`.
enum class Format : std::uint8_t { none, fields, percents };

/// For the literal at this token.
Format format_of(const Code& code, size_t token);

/// The first `%d`, `%.2f`, `%(name)s` or the like. Empty if there is none.
std::string_view find_percent_field(std::string_view text);

}  // namespace shadertool::host
