#pragma once

#include "base/build_id.hpp"
#include "files/store.hpp"
#include "source/library.hpp"
#include "workspace/compilers.hpp"
#include "workspace/source_shelf.hpp"

namespace shadertool::workspace {

/// What is costly to make, and so outlasts each check of a workspace.
struct Resources {
  explicit Resources(Options given)
      : options(std::move(given)),
        store(options.view),
        cache(build_id().empty() ? std::nullopt : options.cache_dir),
        compilers(options, cache),
        shelf(cache, options.jobs) {}

  /// Forgets all about each file, unless `current` has it as it was read.
  void keep_only(const files::Stamps& current) {
    store.keep_only(current);
    library.keep_only(current);
    shelf.keep_only(current);
  }

  Options options;
  files::Store store;
  source::Library library;
  /// Its keys hold the build ID, so a binary without one has no cache.
  cache::Cache cache;
  Compilers compilers;
  SourceShelf shelf;
};

}  // namespace shadertool::workspace
