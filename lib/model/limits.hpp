#pragma once

#include <chrono>
#include <cstddef>

/// The stated limits. Input past one of them gets `limit-exceeded`.
namespace shadertool::limits {

inline constexpr size_t mebibyte = size_t{1} << 20U;
inline constexpr size_t manifest_bytes = 64 * mebibyte;
inline constexpr size_t asset_bytes = 64 * mebibyte;
inline constexpr size_t program_bytes = 16 * mebibyte;
inline constexpr size_t program_memory = 2048 * mebibyte;
inline constexpr std::chrono::seconds program_time{30};
inline constexpr size_t include_depth = 64;
inline constexpr size_t includes = 65536;
/// Of the global variables of one unit, with each use of a struct spelt out.
inline constexpr size_t members = 16384;
inline constexpr size_t struct_depth = 32;
inline constexpr size_t variants = 4096;

}  // namespace shadertool::limits
