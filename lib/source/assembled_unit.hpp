#pragma once

#include "diag/mapped_text.hpp"
#include "model/language.hpp"
#include "model/stage.hpp"

namespace shadertool {

/// How a unit came about.
struct AssembledUnit {
  Stage stage{};
  Language language;
  SourceMap map;
  /// Where the unit's language is stated; the start of its file if it is not.
  Span version;
  /// Why the unit has its language, unless its own `#version` or a setting states it.
  std::string inference;
};

}  // namespace shadertool
