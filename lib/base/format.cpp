#include "base/format.hpp"

namespace shadertool::fmt {

std::string vformat(::fmt::string_view form, ::fmt::format_args arguments) { return ::fmt::vformat(form, arguments); }

}  // namespace shadertool::fmt
