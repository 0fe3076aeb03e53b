#pragma once

#include "model/engine.hpp"
#include "survey/scan.hpp"

namespace shadertool::survey {

struct Candidate {
  /// Without uniforms.
  ShaderEntry entry;
  std::vector<const Source*> sources;
};

/// The ways in which one fragment or compute shader may be part of a program.
struct Proposal {
  const Source* anchor = nullptr;
  /// Likeliest first.
  std::vector<Candidate> candidates;
  /// The one to take if none of them builds.
  size_t fallback = 0;
};

/// Pairs stages by stem and folder, or else by the varyings that they share. `scan` must outlive the result.
std::vector<Proposal> propose_programs(const Scan& scan, const std::filesystem::path& root,
                                       const std::vector<const Engine*>& engines);

}  // namespace shadertool::survey
