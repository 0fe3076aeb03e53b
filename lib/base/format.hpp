#pragma once

#include <string>

// Which of these declares `fmt::format` and `fmt::join` differs between releases.
#include <fmt/format.h>
#include <fmt/ranges.h>

/// The part of fmt that the project uses. The library is taken as headers, so that the program needs none installed.
/// Its own `format` would then compile the whole formatter in every folder, which slows the build by a fifth.
namespace shadertool::fmt {

using ::fmt::join;
using ::fmt::runtime;
using ::fmt::to_string;

std::string vformat(::fmt::string_view form, ::fmt::format_args arguments);

template <typename... Arguments>
[[nodiscard]] std::string format(::fmt::format_string<Arguments...> form, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
  return fmt::vformat(form.get(), ::fmt::make_format_args(arguments...));
#else
  return fmt::vformat(form, ::fmt::make_format_args(arguments...));
#endif
}

}  // namespace shadertool::fmt
