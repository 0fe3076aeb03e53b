#pragma once

#include <string>

#include "diag/rule.hpp"

namespace shadertool::report {

/// What a rule means and how to fix it, for a terminal.
std::string explain(Rule rule);

/// A line for each rule.
std::string list_rules();

/// The whole catalogue as docs/rules.md has it.
std::string rules_markdown();

}  // namespace shadertool::report
