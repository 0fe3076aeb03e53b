#pragma once

#include <variant>

#include "glsl/compile.hpp"
#include "model/builtin_name.hpp"
#include "render/request.hpp"
#include "translate/request.hpp"
#include "verdict/verdict.hpp"

/// What the parent process asks of a worker, and what it gets back.
namespace shadertool::protocol {

struct ProbeRequest {
  std::optional<size_t> device;

  void serialize(auto& archive) { archive(device); }
};

struct DriverInfo {
  /// Empty if there is no driver.
  std::string name;
  std::string problem;
  size_t device = 0;
  size_t device_count = 0;
  /// Each file of the driver, with its size and time.
  std::vector<std::pair<std::string, std::string>> files;

  void serialize(auto& archive) { archive(name, problem, device, device_count, files); }
};

struct BuildRequest {
  ProgramText program;
  glsl::Options options;
  /// The units whose language is only a guess.
  std::vector<size_t> guessed_units;
  /// Empty to build with glslang alone.
  std::optional<size_t> device;

  bool block_layouts = false;

  void serialize(auto& archive) { archive(program, options, guessed_units, device, block_layouts); }
};

/// Asks for the built-in names behind a unit's `#version` and `#extension` lines.
struct NamesRequest {
  ProgramText head;

  void serialize(auto& archive) { archive(head); }
};

/// Whose code a worker is in.
enum BuildPhase : int { in_own_code, in_glslang, in_driver };
/// Whether a draw has gone on to other candidates than the first.
enum DrawPhase : int { before_search, after_search };

using Request = std::variant<ProbeRequest, BuildRequest, DrawRequest, TranslateRequest, NamesRequest>;
using Response = std::variant<DriverInfo, BuildResult, Drawing, Translation, BuiltinNames>;

std::string encode(const Request& request);
std::string encode(const Response& response);
Request decode_request(std::string_view bytes);
Response decode_response(std::string_view bytes);

/// With this as its only argument, the binary is a worker.
inline constexpr std::string_view worker_argument = "--worker";

}  // namespace shadertool::protocol
