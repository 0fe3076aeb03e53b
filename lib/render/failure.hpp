#pragma once

#include <stdexcept>

namespace shadertool::render {

/// One program cannot be drawn. It becomes that program's `render-failed`, and never leaves this folder.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace shadertool::render
