#pragma once

#include "survey/candidates.hpp"
#include "survey/code_map.hpp"

namespace shadertool::survey {

/// The ways in which one fragment or compute shader may be part of a program.
struct Proposal {
  const Source* anchor = nullptr;
  /// Likeliest first.
  std::vector<Candidate> candidates;
  /// The one to take if none of them builds.
  size_t fallback = 0;
  /// Whether to drop it if its stages do not fit together.
  bool is_optional = false;
};

/// Pairs stages as the application does, or by stem and folder, or else by the varyings that they share. `scan` must
/// outlive the result.
std::vector<Proposal> propose_programs(const Scan& scan, const CodeMap& map, const std::filesystem::path& root,
                                       const KnownEngines& engines);

}  // namespace shadertool::survey
