#include "files/read_ahead.hpp"

#include "files/uninterrupted.hpp"

namespace shadertool::files {

ReadAhead::ReadAhead(std::vector<std::string> paths, size_t limit) : slots_(paths.size()) {
  by_path_.reserve(paths.size());
  for (size_t i = 0; i < paths.size(); ++i) {
    slots_[i].path = std::move(paths[i]);
    if (!by_path_.try_emplace(slots_[i].path, &slots_[i]).second) slots_[i].state = State::taken;
  }
  // The thread must take no signal, or one would get past an `Uninterrupted` of another thread.
  const Uninterrupted inherited;
  reader_ = std::jthread([this, limit](const std::stop_token& stop) {
    for (Slot& slot : slots_) {
      if (stop.stop_requested() || slot.state != State::wanted) continue;
      slot.result = StoredFile::of(slot.path, read_regular_file(slot.path, limit));
      if (State expected = State::wanted; !slot.state.compare_exchange_strong(expected, State::ready)) slot.result = {};
    }
  });
}

StoredFile ReadAhead::take(const std::string& path) {
  const auto found = by_path_.find(path);
  const bool is_ready = found != by_path_.end() && found->second->state.exchange(State::taken) == State::ready;
  return is_ready ? std::move(found->second->result) : StoredFile{};
}

}  // namespace shadertool::files
