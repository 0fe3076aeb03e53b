#pragma once

#include <chrono>
#include <string_view>

#include "arguments.hpp"

namespace shadertool::cli {

/// Throws if the bytes cannot be written.
void print(std::string_view text);
void print_error(std::string_view text);
/// A line of the tool's own on stderr, with the text made safe for a terminal.
void tell(std::string_view kind, std::string_view message);

bool use_color(Color choice);

/// Shows on stderr, if that is a terminal, once a run has taken a second. Leaves nothing behind.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void update(size_t done, size_t total);

 private:
  std::chrono::steady_clock::time_point next_draw_;
  bool enabled_;
  bool shown_ = false;
};

}  // namespace shadertool::cli
