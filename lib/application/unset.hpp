#pragma once

#include "application/scope.hpp"

namespace shadertool::application {

/// A `runtime_uniform` that none of its shader's sources names.
struct Unnamed {
  const UniformEntry* entry = nullptr;
  /// Without indices.
  std::string name;
  /// Whether a finding about a misspelt name tells of it already.
  bool is_explained = false;
};

std::vector<Unnamed> find_unnamed(const Scope& scope, size_t subject);

/// `app-unset-uniform` for those that a program reads, and that can be set in no other way.
Findings check_unset(const Scope& scope, size_t subject, const std::vector<Unnamed>& unnamed);

}  // namespace shadertool::application
