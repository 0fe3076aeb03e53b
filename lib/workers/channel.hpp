#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

/// What a worker and its parent agree on.
namespace shadertool::workers {

/// A worker starts with a socket to its parent, and a file that holds its `Phase`, under these numbers.
inline constexpr int socket_descriptor = 3;
inline constexpr int phase_descriptor = 4;

inline constexpr int exit_out_of_memory = 70;

/// How far a job has got, in memory that outlives its worker. It is zero when a job starts.
using Phase = std::atomic<int>;

/// Precedes each request and each reply.
struct FrameHeader {
  std::uint64_t length = 0;
  /// Not zero if the bytes are the text of an exception.
  std::uint64_t threw = 0;
};

inline void append_frame(std::string& stream, std::string_view bytes, bool threw = false) {
  const FrameHeader header{bytes.size(), threw ? 1U : 0U};
  stream.append(reinterpret_cast<const char*>(&header), sizeof header).append(bytes);
}

/// Throws if the file cannot be mapped.
Phase* map_phase(int descriptor);

}  // namespace shadertool::workers
