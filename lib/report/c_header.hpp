#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::report {

struct CHeader {
  std::string text;
  /// About the blocks that have no struct of their own name.
  std::vector<std::string> notices;
};

/// For C11 and C++11. Every program must build, and have its block layouts. `file_name` goes into the include guard.
CHeader c_header(const Outcome& outcome, std::string_view file_name);

}  // namespace shadertool::report
