#include "workers/worker.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "diag/text.hpp"

namespace shadertool::workers {
namespace {

/// Precedes each request and each reply.
struct Header {
  std::uint64_t length = 0;
  /// Not zero if the bytes are the text of an exception.
  std::uint64_t threw = 0;
};

constexpr int exit_out_of_memory = 70;

void append_frame(std::string& stream, std::string_view bytes, bool threw = false) {
  const Header header{bytes.size(), threw ? 1U : 0U};
  stream.append(reinterpret_cast<const char*>(&header), sizeof header).append(bytes);
}

bool send_reply(int socket, std::string_view bytes, bool threw) {
  std::string frame;
  append_frame(frame, bytes, threw);
  return files::write_all(socket, frame);
}

bool receive(int socket, void* into, size_t size) {
  for (size_t filled = 0; filled < size;) {
    const ssize_t count = TEMP_FAILURE_RETRY(::read(socket, static_cast<char*>(into) + filled, size - filled));
    if (count <= 0) return false;
    filled += static_cast<size_t>(count);
  }
  return true;
}

void detach_from(pid_t parent) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (::getppid() != parent) ::_exit(0);
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
  // Drivers print to the terminal as they please.
  const files::Descriptor nowhere(::open("/dev/null", O_RDWR | O_CLOEXEC));
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) ::dup2(nowhere.get(), stream);
}

/// An exception ends the process, since nothing is known about the state that it leaves.
[[noreturn]] void serve(int socket, const Handler& handler, Milestone& milestone) {
  try {
    std::string request;
    for (Header header; receive(socket, &header, sizeof header);) {
      milestone = 0;
      request.resize(header.length);
      if (!receive(socket, request.data(), header.length) || !send_reply(socket, handler(request, milestone), false))
        break;
    }
  } catch (const std::bad_alloc&) {
    ::_exit(exit_out_of_memory);
  } catch (const std::exception& failure) {
    send_reply(socket, failure.what(), true);
  } catch (...) {
    send_reply(socket, "an exception of unknown type", true);
  }
  ::_exit(0);
}

[[noreturn]] void fail_to_start() {
  throw std::system_error(errno, std::generic_category(), "cannot start a worker process");
}

}  // namespace

Worker::Worker(const Handler& handler) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) fail_to_start();
  socket_ = files::Descriptor(ends[0]);
  const files::Descriptor childs_end(ends[1]);
  void* shared = ::mmap(nullptr, sizeof(Milestone), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) fail_to_start();  // NOLINT(performance-no-int-to-ptr): the system's own macro
  milestone_ = new (shared) Milestone(0);

  const pid_t parent = ::getpid();
  process_ = ::fork();
  if (process_ < 0) fail_to_start();
  if (process_ > 0) return;
  detach_from(parent);
  serve(childs_end.get(), handler, *milestone_);
}

Worker::~Worker() {
  if (process_ > 0) stop(Ending::done);
  ::munmap(milestone_, sizeof(Milestone));
}

size_t Worker::resident_bytes() const {
  size_t mapped = 0;
  size_t resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process_)) >> mapped >> resident;
  return resident * static_cast<size_t>(::getpagesize());
}

void Worker::send(std::string_view request) {
  append_frame(outgoing_, request);
  flush();
}

void Worker::flush() {
  if (!has_unsent()) return;
  const ssize_t count = ::send(socket(), &outgoing_[sent_], outgoing_.size() - sent_, MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count > 0) sent_ += static_cast<size_t>(count);
  if (!has_unsent()) outgoing_.resize(sent_ = 0);
}

bool Worker::exchange() {
  flush();
  std::array<char, 65536> buffer;
  const ssize_t count = ::recv(socket(), buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count > 0) incoming_.append(buffer.data(), static_cast<size_t>(count));
  return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

std::optional<Reply> Worker::take_reply() {
  Header header;
  if (incoming_.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, incoming_.data(), sizeof header);
  if (incoming_.size() - sizeof header < header.length) return std::nullopt;
  Reply reply{Ending::done, incoming_.substr(sizeof header, header.length)};
  if (header.threw != 0) {
    reply.ending = Ending::threw;
    reply.milestone = *milestone_;
  }
  incoming_.erase(0, sizeof header + header.length);
  return reply;
}

Reply Worker::stop(Ending ending) {
  ::kill(process_, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(::waitpid(process_, &status, 0));
  process_ = 0;
  if (ending != Ending::crashed) return {ending, "", *milestone_};
  // A SIGKILL that came before ours is the kernel's answer to a lack of memory.
  if (WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == exit_out_of_memory) {
    return {Ending::out_of_memory, "", *milestone_};
  }
  return {ending,
          WIFSIGNALED(status) ? lowercase(::strsignal(WTERMSIG(status)))
                              : fmt::format("exit status {}", WEXITSTATUS(status)),
          *milestone_};
}

}  // namespace shadertool::workers
