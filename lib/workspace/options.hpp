#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>

#include "model/limits.hpp"
#include "model/manifest.hpp"

namespace shadertool::workspace {

/// The tool was asked for something that it cannot do. Faults in the input are findings instead.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class DriverUse : std::uint8_t { never, if_present, required };

struct Shard {
  /// From 1.
  size_t index = 1;
  size_t count = 1;
};

struct Options {
  /// Manifests, folders that hold some, and loose GLSL files.
  std::vector<std::filesystem::path> paths{"shaders.xml"};
  /// For loose files, in place of what their names say.
  std::optional<Stage> stage;
  /// They stand between a manifest's defaults and a shader's own settings. Defines win over both.
  Settings settings;
  std::vector<std::filesystem::path> roots;
  /// Globs. With any, only the shaders that match one are checked.
  std::vector<std::string> shaders;
  Shard shard;

  /// The shadertool binary that workers are started from.
  std::filesystem::path executable;
  size_t jobs = 1;
  std::chrono::duration<double> timeout = limits::program_time;
  size_t memory = limits::program_memory;
  DriverUse driver = DriverUse::if_present;
  std::optional<size_t> device;
  std::optional<std::filesystem::path> cache_dir;

  /// Whether a loose file is linked as a program of its own, rather than only compiled.
  bool link_loose_files = false;
  /// Whether to build the shaders that are not selected, but whose outputs the selected ones' previews read.
  bool builds_image_sources = false;
  /// Whether to work out the offsets of block members.
  bool block_layouts = false;
  /// Whether each branch that no program compiles is a finding.
  bool lists_branches = false;
  bool reads_application = true;
  /// Whether to note where the application names each variable.
  bool name_places = false;
  /// Called often while there is work, with the counts of jobs.
  std::function<void(size_t done, size_t total)> progress;
};

/// Reads `NAME` or `NAME=VALUE`. Throws `Refusal` for anything else.
Define parse_define_option(const std::string& text);

}  // namespace shadertool::workspace
