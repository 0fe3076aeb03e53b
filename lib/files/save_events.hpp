#pragma once

#include <chrono>

#include "files/io.hpp"

namespace shadertool::files {

/// Hears when a file is closed after writing, or renamed into place. Many file systems send no events, so silence
/// proves nothing.
class SaveEvents {
 public:
  SaveEvents();

  /// Listens in the folders of these files, too.
  void listen_around(const Stamps& paths);
  /// Returns true as soon as there was a save since the last call, and false when the time is up.
  bool wait(std::chrono::nanoseconds time);

 private:
  Descriptor events_;
};

}  // namespace shadertool::files
