// A worker that does what its request says, and otherwise echoes it.
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "base/format.hpp"
#include "workers/serve.hpp"

namespace {

/// Stops itself and its parent for four seconds, and then waits for the file `go`.
std::string suspend(std::string_view go) {
  const std::string script =
      fmt::format("kill -STOP {0} {1}; sleep 4; kill -CONT {0} {1}; until [ -e '{2}' ]; do sleep 0.01; done",
                  ::getppid(), ::getpid(), go);
  return std::to_string(std::system(script.c_str()));
}

std::string misbehave(std::string_view request, shadertool::workers::Phase& phase) {
  phase = 7;
  if (request == "crash") std::raise(SIGTERM);
  if (request == "throw") throw std::runtime_error("thrown");
  if (request.starts_with("suspend ")) return suspend(request.substr(request.find(' ') + 1));
  const std::string ballast(request == "swell" ? size_t{400} << 20U : 0, 'x');
  if (request == "hang" || !ballast.empty()) ::pause();
  return std::string(request) + ballast;
}

}  // namespace

int main() { shadertool::workers::serve(misbehave); }
