#pragma once

#include "model/preview.hpp"

namespace shadertool::report {

/// Elements that paste into `<preview>`, one to a line. Empty if nothing was guessed.
std::string guesses_as_xml(const Guesses& guesses);

}  // namespace shadertool::report
