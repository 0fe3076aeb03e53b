#pragma once

#include "init/choose.hpp"

namespace shadertool::init {

/// Choices that a shader's text has branches for, and that do not build.
struct RefusedChoice {
  std::string choices;
  Finding why;
  std::vector<std::string> shaders;
};

/// Gives each shader the switches of its text as variants, as far as they build.
std::vector<RefusedChoice> add_switches(std::vector<Chosen>& shaders, Trials& trials);

}  // namespace shadertool::init
