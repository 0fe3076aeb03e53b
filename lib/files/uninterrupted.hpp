#pragma once

#include <csignal>
#include <future>

namespace shadertool::files {

/// Holds back Ctrl-C and the like, so that they cannot leave a draft behind.
class Uninterrupted {
 public:
  Uninterrupted() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &previous_);
  }
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

/// Runs `work` on a thread that takes no signal, since one that did would get past an `Uninterrupted` in another.
template <class Work>
auto in_background(Work work) {
  const Uninterrupted inherited;
  return std::async(std::launch::async, std::move(work));
}

}  // namespace shadertool::files
