#pragma once

#include "outcome/outcome.hpp"

/// Findings that are known already: in a baseline file, or from an earlier revision.
namespace shadertool::baseline {

/// Their files are spelt as findings show them.
using Records = std::vector<FindingRecord>;

/// It leaves out the errors that belong to no shader, since those keep a whole manifest from being checked.
Records records_of(const Outcome& outcome);

/// Takes the findings that `known` records out of the outcome. Each record counts once. Returns those that found none.
Records remove_known(Outcome& outcome, const Records& known);

}  // namespace shadertool::baseline
