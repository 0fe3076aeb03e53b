#pragma once

#include <stdexcept>

#include "model/program_text.hpp"

namespace shadertool::translate {

/// One program cannot be translated. It becomes that program's `translate-failed`, and never leaves this folder.
class Failure : public std::runtime_error {
 public:
  explicit Failure(const std::string& reason, std::optional<Place> cause = std::nullopt)
      : std::runtime_error(reason), place(cause) {}

  std::optional<Place> place;
};

}  // namespace shadertool::translate
