#pragma once

#include "outcome/outcome.hpp"

namespace shadertool::report {

struct Depfile {
  std::string text;
  /// What a build tool will not be able to read in it.
  std::vector<std::string> notices;
};

/// A rule for Make and Ninja by which `target` depends on all that the run read. A few names can be spelt for only one
/// of the two; `for_make` says that Make is known to be the reader.
Depfile depfile(const Outcome& outcome, const std::string& target, bool for_make);

}  // namespace shadertool::report
