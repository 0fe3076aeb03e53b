#pragma once

#include "base/format.hpp"

namespace shadertool::report {

inline constexpr std::string_view bold = "1";
inline constexpr std::string_view red = "1;31";
inline constexpr std::string_view green = "1;32";
inline constexpr std::string_view yellow = "1;33";
inline constexpr std::string_view cyan = "1;36";
inline constexpr std::string_view faint = "2";

/// Colors text for a terminal, or leaves it plain.
struct Painter {
  bool color = false;

  std::string operator()(std::string_view code, std::string_view text) const {
    return color ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
  }
};

}  // namespace shadertool::report
