#include "terminal.hpp"

#include <unistd.h>
#include "base/format.hpp"

#include <cstdlib>
#include <system_error>

#include "base/text.hpp"
#include "files/io.hpp"

namespace shadertool::cli {
namespace {

using namespace std::chrono_literals;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

bool is_capable_terminal(int stream) { return ::isatty(stream) == 1 && environment("TERM") != "dumb"; }

}  // namespace

void print(std::string_view text) {
  if (!files::write_all(STDOUT_FILENO, text))
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

void print_error(std::string_view text) { files::write_all(STDERR_FILENO, text); }

void tell(std::string_view kind, std::string_view message) {
  print_error(fmt::format("shadertool: {}: {}\n", kind, printable(message)));
}

bool use_color(Color choice) {
  return choice == Color::always ||
         (choice == Color::automatic && environment("NO_COLOR").empty() && is_capable_terminal(STDOUT_FILENO));
}

ProgressBar::ProgressBar()
    : next_draw_(std::chrono::steady_clock::now() + 1s), enabled_(is_capable_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  if (shown_) print_error("\r\x1b[K");
}

void ProgressBar::update(size_t done, size_t total) {
  constexpr size_t width = 30;
  const auto now = std::chrono::steady_clock::now();
  if (!enabled_ || now < next_draw_ || total == 0) return;
  next_draw_ = now + 100ms;
  shown_ = true;
  print_error(fmt::format("\r[{:<{}}] {}/{}\x1b[K", std::string(std::min(done, total) * width / total, '#'), width,
                          done, total));
}

}  // namespace shadertool::cli
