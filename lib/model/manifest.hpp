#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "diag/finding.hpp"
#include "model/language.hpp"
#include "model/preview.hpp"
#include "model/stage.hpp"
#include "model/target.hpp"
#include "model/value_source.hpp"

namespace shadertool {

/// A file or folder that the input names.
struct FileRef {
  /// Absolute, or relative to the working directory.
  std::filesystem::path path;
  Span span;
  /// In a host file, the variable that holds the GLSL.
  std::string variable;
};

struct Define {
  std::string name;
  std::string value;
  Span span;
};

/// Reads `NAME` or `NAME=VALUE`. A name alone is defined as 1.
Define parse_define(std::string_view text, Span span = {});

/// Text that the engine replaces before all else: `name` by `value`.
using Placeholder = Define;

/// Reads `TEXT=REPLACEMENT`.
Placeholder parse_placeholder(std::string_view text, Span span = {});

/// Adds `more` to `defines`; a later value for a name replaces the earlier one.
void add_defines(std::vector<Define>& defines, const std::vector<Define>& more);

/// One switch of `<variants>`.
struct VariantOption {
  enum class Kind : std::uint8_t {
    /// A macro and its values.
    macro,
    /// Each value is a whole `NAME` or `NAME=VALUE`.
    one_of,
    placeholder,
    /// Each value is spelt as after `#version`.
    language,
  };

  std::string name;
  /// An empty value leaves the name undefined.
  std::vector<std::optional<std::string>> values;
  Span span;
  Kind kind = Kind::macro;

  /// As in "FOG", "QUALITY=2" or "300 es". Empty for a macro that is not defined.
  [[nodiscard]] std::string label(size_t value) const;
};

struct Variants {
  std::vector<VariantOption> options;
  /// Each is a list of choices that are never built together.
  std::vector<Located<std::string>> never;
  /// Whether to build every pair of choices, rather than every combination.
  bool covers_pairs = false;
};

/// It has one of a file, a shader and a generated picture.
struct PreviewImage {
  std::string name;
  Span span;
  std::optional<FileRef> file;
  std::optional<Located<std::string>> shader;
  /// Which of that shader's outputs. Empty for its first.
  Located<std::string> output;
  std::string picture;
  /// One of `<defaults>` holds only where it fits.
  bool is_default = false;
};

/// One `<set>`. Only the GLSL tells how to read its values.
struct PreviewValue {
  std::string name;
  std::string values;
  Span span;
  /// One of `<defaults>` holds only where it fits.
  bool is_default = false;
};

struct Preview {
  /// A built-in mesh's name, or an OBJ file.
  std::optional<FileRef> mesh;
  std::optional<double> scale;
  std::optional<double> zoom;
  std::optional<double> time;
  std::vector<double> background;
  std::optional<AlphaUse> alpha;
  std::vector<PreviewImage> images;
  std::vector<PreviewValue> values;

  /// Null for a built-in mesh.
  [[nodiscard]] const FileRef* mesh_file() const { return mesh && mesh->path.has_extension() ? &*mesh : nullptr; }
  /// Those of the mesh and the images.
  [[nodiscard]] std::vector<const FileRef*> files() const;
};

/// The code that uses a shader.
struct Application {
  /// Files, folders and globs.
  std::vector<FileRef> sources;
  /// Functions whose strings name uniforms, each without its class or namespace.
  std::vector<std::string> setters;
};

struct Settings {
  std::optional<Located<Language>> glsl_version;
  /// A built-in engine's name, or an engine file.
  std::optional<FileRef> engine;
  std::vector<Rule> allow;
  std::vector<FileRef> include_dirs;
  std::vector<Define> defines;
  /// The words after the `#`.
  std::optional<std::string> include_directive;
  std::vector<Placeholder> placeholders;
  std::optional<Variants> variants;
  std::optional<std::vector<const Target*>> targets;
  Preview preview;
  Application application;
  /// Globs for the files that no shader is meant to read.
  std::vector<FileRef> ignore;
};

/// `inner` laid over `outer`: its own settings win, and defines, placeholders, include folders, allowed rules, the
/// preview's images and values, and the application add up.
Settings overlay(const Settings& outer, const Settings& inner);

struct StageEntry {
  Stage stage{};
  std::vector<FileRef> files;
  std::vector<FileRef> preludes;
  std::vector<FileRef> epilogues;
  std::vector<Define> defines;
};

enum class UniformSource : std::uint8_t { constant, automatic, runtime, engine, initializer, none };

std::string_view name(UniformSource source);

struct UniformEntry {
  UniformSource source = UniformSource::constant;
  Span span;
  Located<std::string> name;
  /// The GLSL type, also for an auto uniform. Empty for the auto type `texture`.
  Located<std::string> type;
  /// How many array elements it sets. Empty if the entry does not say, or is at fault.
  std::optional<size_t> elements;
  ValueSource value;
};

struct ShaderEntry {
  Located<std::string> name;
  /// In pipeline order.
  std::vector<StageEntry> stages;
  std::vector<UniformEntry> uniforms;
  Settings settings;
  /// Faults that show in the entry alone.
  Findings findings;
  /// Whether it breaks the schema. Only the name and the findings of such an entry are read.
  bool skipped = false;
  /// What `init` has guessed, to be written as comments.
  std::vector<std::string> guesses;

  [[nodiscard]] bool computes() const { return find_stage(stages, Stage::compute) != nullptr; }
};

struct Manifest {
  Settings defaults;
  std::vector<ShaderEntry> shaders;
  /// Faults outside any shader.
  Findings findings;
  /// Those of `findings` that keep shaders from being read at all.
  Findings hiding_shaders;
  /// As in `ShaderEntry`, for the defaults.
  std::vector<std::string> guesses;

  /// Whether it is well-formed and keeps to the schema.
  [[nodiscard]] bool is_sound() const {
    return findings.empty() && std::ranges::none_of(shaders, &ShaderEntry::skipped);
  }
};

}  // namespace shadertool
