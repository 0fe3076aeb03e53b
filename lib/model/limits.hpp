#pragma once

#include <chrono>
#include <cstddef>

/// The stated limits. Input past one of them gets `limit-exceeded`.
namespace shadertool::limits {

inline constexpr size_t mebibyte = size_t{1} << 20U;
inline constexpr size_t manifest_bytes = 64 * mebibyte;
inline constexpr size_t asset_bytes = 64 * mebibyte;
inline constexpr size_t program_bytes = 16 * mebibyte;
inline constexpr size_t source_bytes = 16 * mebibyte;
/// Of one host file. Strings that each use the last one twice grow without bound.
inline constexpr size_t copied_string_bytes = 2 * mebibyte;
inline constexpr size_t program_memory = 2048 * mebibyte;
inline constexpr std::chrono::seconds program_time{30};
inline constexpr size_t include_depth = 64;
inline constexpr size_t includes = 65536;
inline constexpr size_t unrolled_rounds = 65536;
/// Of the global variables of one unit, with each use of a struct spelt out.
inline constexpr size_t members = 16384;
inline constexpr size_t struct_depth = 32;
/// An application's longer strings are not taken for names.
inline constexpr size_t name_length = 256;
/// How many places in the application the report lists.
inline constexpr size_t places_of_a_name = 32;
/// Past this many findings of one rule in one source, the last stands for the rest.
inline constexpr size_t findings_of_a_source = 20;
inline constexpr size_t variants = 4096;

}  // namespace shadertool::limits
