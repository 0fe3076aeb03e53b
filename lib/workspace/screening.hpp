#pragma once

#include "baseline/baseline_file.hpp"
#include "workspace/inputs.hpp"

/// What `--baseline` and `--deny` make of a run's findings.
namespace shadertool::workspace {

/// Reads the baseline that the options name, and adds it to `reads`. Throws if it cannot.
baseline::Records load_baseline(Resources& resources, files::Stamps& reads);

/// Hides the findings that `known` records, and says so in the outcome. Returns the records that found none, and about
/// which this run can tell nothing, as of files and shaders that it left out.
baseline::Records apply_baseline(Outcome& outcome, const baseline::Records& known, const Inputs& inputs,
                                 const Options& options);

/// Drops the records that the outcome may lack only because an error stops the check before them.
void keep_only_gone(baseline::Records& records, const Outcome& outcome);

void deny(Findings& findings, const std::vector<Rule>& rules);

}  // namespace shadertool::workspace
