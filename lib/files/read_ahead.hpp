#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <unordered_map>
#include <vector>

#include "files/stored_file.hpp"

namespace shadertool::files {

/// Reads files on another thread, in the order in which they will be wanted.
class ReadAhead {
 public:
  ReadAhead(std::vector<std::string> paths, size_t limit);

  /// Without a file, unless the thread has read it by now. Waiting would take longer than reading it again.
  StoredFile take(const std::string& path);

 private:
  enum class State : std::uint8_t { wanted, ready, taken };

  struct Slot {
    std::string path;
    std::atomic<State> state = State::wanted;
    StoredFile result;
  };

  std::vector<Slot> slots_;
  std::unordered_map<std::string_view, Slot*> by_path_;
  std::jthread reader_;
};

}  // namespace shadertool::files
