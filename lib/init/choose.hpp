#pragma once

#include "init/trials.hpp"
#include "survey/propose.hpp"

namespace shadertool::init {

/// A candidate, with the settings that it took to build it.
struct Chosen {
  const survey::Proposal* proposal = nullptr;
  survey::Candidate candidate;
  Trial trial;
};

/// For each proposal, the first candidate that builds, or else its fallback.
std::vector<Chosen> choose_candidates(const std::vector<survey::Proposal>& proposals, const survey::Scan& scan,
                                      const survey::CodeMap& map, Trials& trials);

}  // namespace shadertool::init
