#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "files/io.hpp"

namespace shadertool::workers {

/// How far a job has got, in memory that outlives its worker. It is zero when a job starts.
using Milestone = std::atomic<int>;

/// Does one job, inside a worker.
using Handler = std::function<std::string(std::string_view request, Milestone& milestone)>;

enum class Ending : std::uint8_t { done, threw, crashed, timed_out, out_of_memory };

struct Reply {
  Ending ending = Ending::done;
  /// The handler's result, the text of its exception, or the cause of its crash in a few words.
  std::string bytes;
  /// Only for a job that did not end well.
  int milestone = 0;
};

/// One child process, and the parent's end of its socket. It never outlives the parent, however that ends.
class Worker {
 public:
  explicit Worker(const Handler& handler);
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  [[nodiscard]] int socket() const { return socket_.get(); }
  [[nodiscard]] bool has_unsent() const { return sent_ < outgoing_.size(); }
  [[nodiscard]] size_t resident_bytes() const;

  /// Never blocks.
  void send(std::string_view request);
  /// Moves what bytes it can in both directions, without blocking. False once the process is gone.
  bool exchange();
  /// After a reply that says `threw`, the process takes no further job.
  std::optional<Reply> take_reply();

  /// Ends the process, and gives the reply for the job that it was on.
  Reply stop(Ending ending);

 private:
  void flush();

  Milestone* milestone_ = nullptr;
  files::Descriptor socket_;
  pid_t process_ = 0;
  std::string outgoing_;
  size_t sent_ = 0;
  std::string incoming_;
};

}  // namespace shadertool::workers
