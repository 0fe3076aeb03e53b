#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool {

struct LogEntry {
  enum class Kind : std::uint8_t { other, syntax, empty_unit, no_overload, about_a_function, unsupported_extension };

  bool is_error = true;
  /// Zero where the driver gives none. Mesa counts columns after preprocessing, with each gap as one space.
  size_t line = 0;
  size_t column = 0;
  /// With every name in plain single quotes.
  std::string text;
  Kind kind = Kind::other;

  /// The first quoted name, without any argument list.
  [[nodiscard]] std::string_view subject() const;
  /// For `no_overload`, the types as in "(vec3, int)". Empty if an earlier error hides one.
  [[nodiscard]] std::string_view arguments() const;
};

/// Reads an info log in Mesa's form, `0:3(15): error: ...`, in NVIDIA's, `0(3) : error C1008: ...`, or in that of most
/// other drivers, `ERROR: 0:3: ...`. Skips whatever is neither an error nor a warning.
std::vector<LogEntry> parse_driver_log(std::string_view log);

}  // namespace shadertool
