#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <string>

#include "files/io.hpp"
#include "workers/channel.hpp"

namespace shadertool::workers {

/// Starts a program that calls `serve`.
struct Command {
  std::filesystem::path executable;
  std::string argument;
  /// Whether it gives way to other processes.
  bool is_background = false;
};

std::filesystem::path own_executable();

enum class Ending : std::uint8_t { done, threw, crashed, timed_out, out_of_memory };

struct Reply {
  Ending ending = Ending::done;
  /// The handler's result, the text of its exception, or the cause of its crash in a few words.
  std::string bytes;
  /// Only for a job that did not end well.
  int phase = 0;
};

/// One child process, and the parent's end of its socket.
class Worker {
 public:
  explicit Worker(const Command& command);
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

  Phase* phase_ = nullptr;
  files::Descriptor socket_;
  pid_t process_ = 0;
  std::string outgoing_;
  size_t sent_ = 0;
  std::string incoming_;
};

}  // namespace shadertool::workers
