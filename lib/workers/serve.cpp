#include "workers/serve.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "files/io.hpp"

namespace shadertool::workers {
namespace {

bool send_reply(std::string_view bytes, bool threw) {
  std::string frame;
  append_frame(frame, bytes, threw);
  return files::write_all(socket_descriptor, frame);
}

bool receive(void* into, size_t size) {
  for (size_t filled = 0; filled < size;) {
    const ssize_t count =
        TEMP_FAILURE_RETRY(::read(socket_descriptor, static_cast<char*>(into) + filled, size - filled));
    if (count <= 0) return false;
    filled += static_cast<size_t>(count);
  }
  return true;
}

void tie_to_parent() {
  ::prctl(PR_SET_NAME, "shadertool");
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ucred parent{};
  socklen_t size = sizeof parent;
  if (::getsockopt(socket_descriptor, SOL_SOCKET, SO_PEERCRED, &parent, &size) != 0)
    throw std::runtime_error("only shadertool itself can start a worker");
  if (::getppid() != parent.pid) ::_exit(0);
  const rlimit no_core{0, 0};
  ::setrlimit(RLIMIT_CORE, &no_core);
}

}  // namespace

void serve(const Handler& handler) {
  tie_to_parent();
  Phase& phase = *map_phase(phase_descriptor);
  // An exception ends the process, since nothing is known about the state that it leaves.
  try {
    std::string request;
    for (FrameHeader header; receive(&header, sizeof header);) {
      phase = 0;
      request.resize(header.length);
      if (!receive(request.data(), header.length) || !send_reply(handler(request, phase), false)) break;
    }
  } catch (const std::bad_alloc&) {
    ::_exit(exit_out_of_memory);
  } catch (const std::exception& failure) {
    send_reply(failure.what(), true);
  } catch (...) {
    send_reply("an exception of unknown type", true);
  }
  ::_exit(0);
}

}  // namespace shadertool::workers
