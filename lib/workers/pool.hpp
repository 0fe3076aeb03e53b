#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <list>

#include "workers/worker.hpp"

namespace shadertool::workers {

struct Limits {
  size_t processes = 1;
  /// For one job. Time for which the pool was suspended does not count.
  std::chrono::duration<double> time{};
  size_t memory = 0;
};

/// Long-lived processes that take jobs as bytes. One that crashes, hangs or swells costs only the job it was on, and is
/// replaced. They are started when first needed.
class Pool {
 public:
  using Done = std::function<void(Reply)>;

  /// `tick` is called whenever the pool has waited, at least ten times a second, and at once when the descriptor
  /// `alarm` has input. It may throw, which leaves the jobs as they are.
  Pool(Command command, Limits limits, std::function<void()> tick = {}, int alarm = -1);

  /// Returns once few enough jobs wait, and meanwhile runs the callbacks of finished ones, which may submit more.
  /// A `brief` job may queue behind others in a worker, which then never waits for the pool between jobs.
  void submit(std::string request, bool brief, Done done);
  /// Returns when all jobs are done.
  void wait();
  /// Drops all jobs without calling back. A worker that is slow to end such a job is replaced.
  void cancel();

  /// After a rest, ends the workers that have died or grown large meanwhile, so that no job is blamed for it.
  void retire_worn_workers();

  void set_processes(size_t processes) { limits_.processes = processes; }
  void set_time(std::chrono::duration<double> time) { limits_.time = time; }
  [[nodiscard]] const Limits& limits() const { return limits_; }

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    std::string request;
    bool brief = false;
    /// Empty once it is cancelled.
    Done done;
  };

  struct Slot {
    explicit Slot(const Command& command) : worker(command) {}

    Worker worker;
    /// The first is running.
    std::deque<Job> jobs;
    /// What the running job has used of its time.
    Clock::duration spent{};
  };

  void dispatch();
  void step();
  /// False if the worker is lost.
  bool collect(Slot& slot, bool readable, bool check_memory);
  /// Hands the jobs of a lost worker to the others.
  void requeue(Slot& slot);

  Command command_;
  Limits limits_;
  std::function<void()> tick_;
  int alarm_;
  std::list<Slot> slots_;
  std::deque<Job> waiting_;
  std::deque<std::pair<Done, Reply>> finished_;
  Clock::time_point last_step_;
  Clock::time_point last_memory_check_;
  bool in_callback_ = false;
};

}  // namespace shadertool::workers
