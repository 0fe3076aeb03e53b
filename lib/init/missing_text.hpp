#pragma once

#include "init/choose.hpp"

namespace shadertool::init {

/// Names that so many shaders use without declaring them that their engine must be adding text.
struct MissingText {
  /// Those that most shaders use come first.
  std::vector<std::string> names;
  std::set<std::string> shaders;

  /// An engine file with a place for each name's declaration.
  [[nodiscard]] std::string skeleton() const;
};

/// Empty if the failures look like ordinary faults.
std::optional<MissingText> find_missing_text(const std::vector<Chosen>& shaders);

}  // namespace shadertool::init
