#include "workers/worker.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::workers {
namespace {

void check_start(int error) {
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a worker process");
}

/// Above the numbers that the child gets its descriptors under, so that handing one over cannot close another.
files::Descriptor for_the_child(const files::Descriptor& own) {
  files::Descriptor copy(::fcntl(own.get(), F_DUPFD_CLOEXEC, phase_descriptor + 1));
  check_start(copy.get() < 0 ? errno : 0);
  return copy;
}

pid_t spawn(Command command, const files::Descriptor& socket, const files::Descriptor& phase) {
  posix_spawn_file_actions_t actions;
  check_start(::posix_spawn_file_actions_init(&actions));
  ::posix_spawn_file_actions_adddup2(&actions, socket.get(), socket_descriptor);
  ::posix_spawn_file_actions_adddup2(&actions, phase.get(), phase_descriptor);
  // Drivers print to the terminal as they please.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    ::posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  std::string name = "shadertool";
  const std::array<char*, 3> arguments{name.data(), command.argument.data(), nullptr};
  pid_t process = 0;
  const int error = ::posix_spawn(&process, command.executable.c_str(), &actions, nullptr, arguments.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw std::system_error(error, std::generic_category(),
                            fmt::format("cannot start '{}' as a worker", command.executable.string()));
  constexpr int background_niceness = 15;
  if (command.is_background) ::setpriority(PRIO_PROCESS, static_cast<id_t>(process), background_niceness);
  return process;
}

}  // namespace

std::filesystem::path own_executable() {
  // The link still leads to this program after an upgrade has replaced its file. A bare chroot has no /proc.
  if (::access("/proc/self/exe", X_OK) == 0) return "/proc/self/exe";
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number
  return std::filesystem::absolute(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));
}

Phase* map_phase(int descriptor) {
  void* shared = ::mmap(nullptr, sizeof(Phase), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  check_start(shared == MAP_FAILED ? errno : 0);  // NOLINT(performance-no-int-to-ptr): the system's own macro
  return static_cast<Phase*>(shared);
}

Worker::Worker(const Command& command) {
  std::array<int, 2> ends{};
  check_start(::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0 ? errno : 0);
  socket_ = files::Descriptor(ends[0]);
  const files::Descriptor childs_end(ends[1]);
  const files::Descriptor phase_file(::memfd_create("phase", MFD_CLOEXEC));
  check_start(::ftruncate(phase_file.get(), sizeof(Phase)) != 0 ? errno : 0);
  phase_ = map_phase(phase_file.get());
  process_ = spawn(command, for_the_child(childs_end), for_the_child(phase_file));
}

Worker::~Worker() {
  if (process_ > 0) stop(Ending::done);
  ::munmap(phase_, sizeof(Phase));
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
  FrameHeader header;
  if (incoming_.size() < sizeof header) return std::nullopt;
  std::memcpy(&header, incoming_.data(), sizeof header);
  if (incoming_.size() - sizeof header < header.length) return std::nullopt;
  Reply reply{Ending::done, incoming_.substr(sizeof header, header.length)};
  if (header.threw != 0) {
    reply.ending = Ending::threw;
    reply.phase = *phase_;
  }
  incoming_.erase(0, sizeof header + header.length);
  return reply;
}

Reply Worker::stop(Ending ending) {
  ::kill(process_, SIGKILL);
  int status = 0;
  TEMP_FAILURE_RETRY(::waitpid(process_, &status, 0));
  process_ = 0;
  if (ending != Ending::crashed) return {ending, "", *phase_};
  // A SIGKILL that came before ours is the kernel's answer to a lack of memory.
  if (WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == exit_out_of_memory) {
    return {Ending::out_of_memory, "", *phase_};
  }
  return {ending,
          WIFSIGNALED(status) ? lowercase(::strsignal(WTERMSIG(status)))
                              : fmt::format("exit status {}", WEXITSTATUS(status)),
          *phase_};
}

}  // namespace shadertool::workers
