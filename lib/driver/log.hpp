#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace shadertool::driver {

struct LogEntry {
  bool is_error = true;
  /// Zero where the driver gives none. Mesa counts columns after preprocessing, with each gap as one space.
  size_t line = 0;
  size_t column = 0;
  /// With every name in plain single quotes.
  std::string text;

  /// The first quoted name, without any argument list.
  [[nodiscard]] std::string_view subject() const;
};

/// Reads an info log in Mesa's form, `0:3(15): error: ...`, in NVIDIA's, `0(3) : error C1008: ...`, or in that of most
/// other drivers, `ERROR: 0:3: ...`. Skips whatever is neither an error nor a warning.
std::vector<LogEntry> parse_log(std::string_view log);

}  // namespace shadertool::driver
