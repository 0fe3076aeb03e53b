#include <malloc.h>

#include <stdexcept>

#include "commands.hpp"
#include "jobs/serve.hpp"
#include "protocol/protocol.hpp"
#include "terminal.hpp"

namespace {

/// Each program's text is built and dropped at once. By default, the heap would be given back to the system and
/// fetched again every time.
void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int mebibyte = 1 << 20;
  ::mallopt(M_TRIM_THRESHOLD, 32 * mebibyte);
  ::mallopt(M_MMAP_THRESHOLD, 16 * mebibyte);
  ::mallopt(M_TOP_PAD, mebibyte);
#endif
}

}  // namespace

int main(int argc, char** argv) {
  using namespace shadertool::cli;
  keep_freed_memory();
  try {
    if (argc == 2 && argv[1] == shadertool::protocol::worker_argument) shadertool::jobs::serve();
    const auto parsed = parse_arguments(argc, argv);
    const auto* arguments = std::get_if<Arguments>(&parsed);
    return arguments != nullptr ? run_command(*arguments) : std::get<int>(parsed);
  } catch (const std::logic_error& bug) {
    tell("internal error", bug.what());
    return exit_failure;
  } catch (const std::exception& failure) {
    tell("error", failure.what());
    return exit_failure;
  }
}
