#pragma once

#include "files/store.hpp"
#include "source/library.hpp"
#include "workspace/compilers.hpp"

namespace shadertool::workspace {

/// What is costly to make, and so outlasts each check of a workspace.
struct Resources {
  explicit Resources(Options given) : options(std::move(given)), compilers(options) {}

  Options options;
  files::Store store;
  source::Library library;
  Compilers compilers;
};

}  // namespace shadertool::workspace
