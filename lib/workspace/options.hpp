#pragma once

#include <filesystem>
#include <functional>
#include <stdexcept>

#include "files/view.hpp"
#include "model/limits.hpp"
#include "model/manifest.hpp"

namespace shadertool::workspace {

/// The tool was asked for something that it cannot do. Faults in the input are findings instead.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Thrown from within a check that is wanted to stop. The check can be taken up again.
class Interrupted : public std::exception {};

/// Lets a server stop a check that waits for the compilers.
struct Interruption {
  /// `is_wanted` is asked at once when this descriptor has input, and has to read that.
  int descriptor = -1;
  std::function<bool()> is_wanted;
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
  files::View view;
  /// Whether a file stands for the shaders that read it, where a manifest above it has some.
  bool finds_manifests = false;
  /// For loose files, in place of what their names say.
  std::optional<Stage> stage;
  /// They stand between a manifest's defaults and a shader's own settings. Defines win over both.
  Settings settings;
  std::vector<std::filesystem::path> roots;
  /// Globs. With any, only the shaders that match one are checked.
  std::vector<std::string> shaders;
  /// Whether it is no misuse if none does.
  bool may_select_nothing = false;
  Shard shard;
  /// The file whose findings are left out.
  std::optional<std::filesystem::path> baseline;
  /// The warnings that count as errors.
  std::vector<Rule> denied;

  /// The shadertool binary that workers are started from.
  std::filesystem::path executable;
  size_t jobs = 1;
  std::chrono::duration<double> timeout = limits::program_time;
  /// Whether the workers give way to other processes.
  bool runs_in_background = false;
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
  /// Whether one finding may stand for a flood of its kind. Then a new one among them cannot be told.
  bool folds_floods = true;
  /// Whether to note where the application names each variable.
  bool name_places = false;
  /// Called often while there is work, with the counts of jobs.
  std::function<void(size_t done, size_t total)> progress;
  Interruption interruption;
};

/// Reads `NAME` or `NAME=VALUE`. Throws `Refusal` for anything else.
Define parse_define_option(const std::string& text);

}  // namespace shadertool::workspace
