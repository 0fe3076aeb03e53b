#pragma once

#include "application/namings.hpp"
#include "files/project.hpp"
#include "outcome/outcome.hpp"
#include "workspace/resources.hpp"

namespace shadertool::workspace {

/// A shader that has an `<application>`.
struct UsedShader {
  Shader* shader = nullptr;
  files::Project* project = nullptr;
  /// The files that its programs are made of.
  const files::Stamps* reads = nullptr;
  /// Its place in the outcome, if it is selected.
  std::optional<size_t> index;
};

struct ApplicationOutcome {
  /// For the selected shaders, without those that are silenced.
  Findings findings;
  files::Stamps reads;
};

/// Reads the sources of the shaders, and checks the two against each other.
ApplicationOutcome check_application(const std::vector<UsedShader>& shaders, Resources& resources);

/// Where their sources have the word. It names the shaders by their `index`.
std::vector<application::Naming> find_namings(const std::vector<UsedShader>& shaders, Resources& resources,
                                              std::string_view word);

}  // namespace shadertool::workspace
