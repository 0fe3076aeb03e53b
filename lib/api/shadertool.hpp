#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// The whole interface of the installed library. Any number of threads may call it at once.
namespace shadertool::api {

struct Request {
  /// Manifests, folders that hold some, and loose GLSL files.
  std::vector<std::filesystem::path> paths{"shaders.xml"};
  /// Each is `NAME` or `NAME=VALUE`.
  std::vector<std::string> defines;
  std::vector<std::filesystem::path> include_dirs;
  /// Whether warnings fail the check.
  bool strict = false;
  /// Whether to ask the OpenGL driver too, if there is one.
  bool use_driver = true;
  std::size_t jobs = 1;
  /// Without one, nothing is cached.
  std::optional<std::filesystem::path> cache_dir;
  /// The compilers run in processes of the shadertool binary, which must be of this release. By default, the one that
  /// was installed with the library.
  std::filesystem::path executable;
};

struct Diagnostic {
  /// As `shadertool explain` names it.
  std::string rule;
  bool is_error = false;
  std::string message;
  std::string file;
  /// Both count from 1; columns count code points.
  std::size_t line = 0;
  std::size_t column = 0;
};

struct Result {
  bool passes = false;
  std::vector<Diagnostic> diagnostics;
  /// What `shadertool validate` prints.
  std::string text;
  /// What `shadertool report` prints.
  std::string json;
};

/// Faults in the input are diagnostics. Throws `std::runtime_error` where the command would exit with status 2.
Result validate(const Request& request);

}  // namespace shadertool::api
