#include <stdexcept>

#include "commands.hpp"
#include "jobs/serve.hpp"
#include "protocol/protocol.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) {
  using namespace shadertool::cli;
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
