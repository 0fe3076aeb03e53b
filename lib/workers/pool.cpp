#include "workers/pool.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace shadertool::workers {
namespace {

constexpr size_t brief_jobs_queued = 4;
constexpr std::chrono::milliseconds patrol_interval{50};
/// After a longer gap between two steps the process was stopped or frozen, and most likely its workers with it.
constexpr auto longest_step = 5 * patrol_interval;
/// About what it costs to start another worker and its driver.
constexpr std::chrono::milliseconds time_for_cancelled_job{200};

}  // namespace

Pool::Pool(Command command, Limits limits, std::function<void()> tick, int alarm)
    : command_(std::move(command)),
      limits_(limits),
      tick_(std::move(tick)),
      alarm_(alarm),
      last_memory_check_(Clock::now()) {}

void Pool::submit(std::string request, bool brief, Done done) {
  waiting_.push_back({std::move(request), brief, std::move(done)});
  if (in_callback_) return;
  last_step_ = Clock::now();
  dispatch();
  while (!waiting_.empty()) step();
}

void Pool::wait() {
  const auto is_busy = [](const Slot& slot) { return !slot.jobs.empty(); };
  while (!waiting_.empty() || std::ranges::any_of(slots_, is_busy)) step();
}

void Pool::cancel() {
  waiting_.clear();
  for (Slot& slot : slots_) {
    for (Job& job : slot.jobs) job.done = nullptr;
  }
}

void Pool::retire_worn_workers() {
  slots_.remove_if([&](Slot& slot) {
    return slot.jobs.empty() && (!slot.worker.exchange() || slot.worker.resident_bytes() > limits_.memory / 4);
  });
}

void Pool::dispatch() {
  while (!waiting_.empty()) {
    auto slot = std::ranges::min_element(slots_, {}, [](const Slot& candidate) { return candidate.jobs.size(); });
    if ((slot == slots_.end() || !slot->jobs.empty()) && slots_.size() < limits_.processes)
      slot = slots_.emplace(slots_.end(), command_);
    if (slot->jobs.size() >= (waiting_.front().brief ? brief_jobs_queued : 1)) return;
    if (slot->jobs.empty()) slot->spent = {};
    slot->worker.send(waiting_.front().request);
    slot->jobs.push_back(std::move(waiting_.front()));
    waiting_.pop_front();
  }
}

bool Pool::collect(Slot& slot, bool readable, bool check_memory) {
  const bool alive = !readable || slot.worker.exchange();
  while (auto reply = slot.worker.take_reply()) {
    const bool threw = reply->ending == Ending::threw;
    finished_.emplace_back(std::move(slot.jobs.front().done), std::move(*reply));
    slot.jobs.pop_front();
    slot.spent = {};
    if (threw) return false;
  }
  if (slot.jobs.empty()) return alive;

  Ending ending = alive ? Ending::done : Ending::crashed;
  if (alive && slot.spent > (slot.jobs.front().done ? limits_.time : time_for_cancelled_job))
    ending = Ending::timed_out;
  if (alive && check_memory && slot.worker.resident_bytes() > limits_.memory) ending = Ending::out_of_memory;
  if (ending == Ending::done) return true;
  finished_.emplace_back(std::move(slot.jobs.front().done), slot.worker.stop(ending));
  slot.jobs.pop_front();
  return false;
}

void Pool::requeue(Slot& slot) {
  std::erase_if(slot.jobs, [](const Job& job) { return !job.done; });
  waiting_.insert(waiting_.begin(), std::make_move_iterator(slot.jobs.begin()),
                  std::make_move_iterator(slot.jobs.end()));
}

void Pool::step() {
  std::vector<pollfd> watched;
  for (const Slot& slot : slots_) {
    watched.push_back(
        {slot.worker.socket(), static_cast<short>(slot.worker.has_unsent() ? POLLIN | POLLOUT : POLLIN), 0});
  }
  watched.push_back({alarm_, POLLIN, 0});
  ::poll(watched.data(), watched.size(), static_cast<int>(patrol_interval.count()));

  const Clock::time_point now = Clock::now();
  const Clock::duration gap = now - std::exchange(last_step_, now);
  const bool check_memory = now - last_memory_check_ >= patrol_interval;
  if (check_memory) last_memory_check_ = now;
  auto event = watched.begin();
  slots_.remove_if([&](Slot& slot) {
    if (gap <= longest_step) slot.spent += gap;
    const bool alive = collect(slot, (event++)->revents != 0, check_memory);
    if (!alive) requeue(slot);
    return !alive;
  });
  dispatch();

  in_callback_ = true;
  for (; !finished_.empty(); finished_.pop_front()) {
    if (auto& [done, reply] = finished_.front(); done) done(std::move(reply));
  }
  in_callback_ = false;
  dispatch();
  if (tick_) tick_();
}

}  // namespace shadertool::workers
