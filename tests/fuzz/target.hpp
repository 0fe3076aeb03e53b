#pragma once

#include <cstdint>
#include <cstdlib>
#include <string_view>

/// Each target defines it, and aborts if a promise of the code under test is broken.
void exercise(std::string_view input);

inline void require(bool promise) {
  if (!promise) std::abort();
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" __attribute__((used)) inline int LLVMFuzzerTestOneInput(const std::uint8_t* data, size_t size) {
  exercise({reinterpret_cast<const char*>(data), size});
  return 0;
}
