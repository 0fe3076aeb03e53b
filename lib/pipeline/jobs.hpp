#pragma once

#include <variant>

#include "glsl/compile.hpp"
#include "model/build.hpp"
#include "model/drawing.hpp"
#include "model/translation.hpp"
#include "workers/worker.hpp"

/// What the parent process asks of a worker, and what it gets back.
namespace shadertool::pipeline {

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

/// The milestones of a build.
enum BuildPhase : int { in_own_code, in_glslang, in_driver };

using Request = std::variant<ProbeRequest, BuildRequest, DrawRequest, TranslateRequest>;
using Response = std::variant<DriverInfo, BuildResult, Drawing, Translation>;

std::string encode(const Request& request);
std::string encode(const Response& response);
Request decode_request(std::string_view bytes);
Response decode_response(std::string_view bytes);

/// The handler of every worker.
std::string serve(std::string_view request, workers::Milestone& milestone);

}  // namespace shadertool::pipeline
