#include "files/in_parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

#include "files/uninterrupted.hpp"

namespace shadertool::files {

void in_parallel(size_t count, size_t threads, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::vector<std::exception_ptr> failures(std::clamp<size_t>(count, 1, threads));
  const auto take_turns = [&](size_t thread) {
    try {
      for (size_t turn = next++; turn < count; turn = next++) work(turn);
    } catch (...) {
      failures[thread] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (size_t thread = 1; thread < failures.size(); ++thread) {
      const Uninterrupted inherited;
      helpers.emplace_back(take_turns, thread);
    }
    take_turns(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace shadertool::files
