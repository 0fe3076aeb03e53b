#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "model/engine.hpp"
#include "model/manifest.hpp"
#include "model/program_text.hpp"
#include "source/assembled_unit.hpp"
#include "verdict/verdict.hpp"

namespace shadertool {

/// One shader with one target and one variant.
struct Program {
  const Target* target = nullptr;
  /// For each of the shader's variant options, the index of its value.
  std::vector<size_t> variant;
  std::vector<Define> defines;
  /// Its variant's, and the types that the engine picks for it.
  std::vector<Placeholder> placeholders;
  /// If its variant chooses one.
  std::optional<Located<Language>> glsl_version;
  /// One for each unit. Empty if there was nothing to compile.
  std::vector<AssembledUnit> units;
  /// What its text and its presets add to the engine's uniforms.
  std::vector<EngineUniform> parameters;
  /// Null if there was nothing to compile.
  std::shared_ptr<const BuildResult> build;

  [[nodiscard]] bool builds() const { return build && build->builds; }
  [[nodiscard]] Origin locate(const Place& place) const {
    return units.at(place.unit).map.locate(place.offset, place.length);
  }
  /// The newest language among the units, if there are any.
  [[nodiscard]] std::optional<Language> language() const;
};

/// For each variable's name, where the application has it.
using NamePlaces = std::map<std::string, std::vector<Span>, std::less<>>;

/// A manifest's entry, or a loose file, with all its programs.
struct Shader {
  /// Its settings include the defaults and the command line's.
  ShaderEntry entry;
  /// The manifest that lists it. Empty for a loose file.
  std::string manifest;
  std::shared_ptr<const Engine> engine;
  std::vector<Program> programs;
  /// The indices of the entry's uniforms, ordered by the variable that each is for. `index_uniforms` sets it.
  std::vector<size_t> uniform_order;
  /// Only in a report, and only if it has an application.
  std::optional<NamePlaces> named_at;

  void index_uniforms();
  [[nodiscard]] bool builds() const { return !programs.empty() && std::ranges::all_of(programs, &Program::builds); }
  [[nodiscard]] bool is_loose() const { return manifest.empty(); }
  [[nodiscard]] const EngineUniform* engine_uniform(const Program& program, std::string_view name) const;
  /// Those that are members of the uniform.
  [[nodiscard]] std::vector<const EngineUniform*> engine_members(std::string_view uniform) const;
  /// The entries for the uniform and its parts, in the manifest's order.
  [[nodiscard]] std::vector<const UniformEntry*> entries_for(std::string_view uniform) const;
  /// The first of them, or null.
  [[nodiscard]] const UniformEntry* entry_for(std::string_view uniform) const;
  [[nodiscard]] UniformSource source_of(const Program& program, const ProgramUniform& uniform) const;
  /// Tells the shader's programs apart, as in "gles2 FOG QUALITY=2". Empty if there is only one.
  [[nodiscard]] std::string label(const Program& program) const;
  /// The same without the target.
  [[nodiscard]] std::string variant_label(const Program& program) const;
};

/// A file that `translate` wrote for a program.
struct OutputFile {
  size_t shader = 0;
  size_t program = 0;
  std::string file;
};

/// The files that `render` wrote for a program. A path is empty where there is no such file.
struct Thumbnail {
  struct Output {
    std::string name;
    std::string file;
    std::string alpha;
    /// After a failed check: a copy of the reference, and where they differ.
    std::string reference;
    std::string difference;
  };

  struct Input {
    std::string sampler;
    std::string file;
  };

  size_t shader = 0;
  size_t program = 0;
  /// The first is the thumbnail itself.
  std::vector<Output> outputs;
  std::vector<Input> inputs;
  /// The frames, one below the other.
  std::string turntable;
  Guesses guesses;
  Dullness dullness = Dullness::none;
};

/// A finding, by what stays the same when lines move and on other machines.
struct FindingRecord {
  std::string file;
  /// A name, since a later release may have written it.
  std::string rule;
  /// Empty for a finding that is the same fault whichever shader has it.
  std::string shader;
  std::string message;
  /// The text that it points at.
  std::string code;

  friend bool operator<(const FindingRecord& a, const FindingRecord& b) {
    return std::tie(a.file, a.rule, a.shader, a.message, a.code) <
           std::tie(b.file, b.rule, b.shader, b.message, b.code);
  }
};

/// What a baseline did to a run.
struct BaselineUse {
  size_t hidden = 0;
  /// The shaders that do not build, and whose errors are all hidden.
  std::vector<std::string> unchecked;
  /// The records of findings that are gone.
  std::vector<FindingRecord> stale;
};

/// All that a run found.
struct Outcome {
  /// In manifest order.
  std::deque<Shader> shaders;
  Findings findings;
  /// Empty if no driver was used.
  std::optional<std::string> driver;
  /// Why there was none, if there was something to compile.
  std::string why_no_driver;
  /// What the user should know about the run itself, such as that there was no driver.
  std::vector<std::string> notices;
  /// Every path that was read or looked for, with a number that changes whenever what is there does.
  std::map<std::string, std::uint64_t> inputs;
  /// The folders in which a new manifest would be found.
  std::vector<std::string> searched_folders;
  /// The files of the entries, including those that went unread since their entry was skipped or not selected.
  std::vector<std::string> named_files;
  /// How many conditional branches no program compiled.
  size_t unbuilt_branches = 0;
  std::optional<BaselineUse> baseline;
  std::optional<std::vector<Thumbnail>> thumbnails;
  std::optional<std::vector<OutputFile>> translations;

  [[nodiscard]] bool passes(bool strict) const { return strict ? findings.empty() : !any_error(findings); }
};

}  // namespace shadertool
