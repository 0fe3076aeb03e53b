#include "source/assemble.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "model/limits.hpp"
#include "source/includes.hpp"
#include "source/load.hpp"
#include "source/parameters.hpp"
#include "source/version.hpp"

namespace shadertool::source {
namespace {

struct Piece {
  MappedText text;
  std::optional<VersionLine> version;
  Span start;
};

struct LoadedStage {
  const StageEntry& entry;
  std::vector<Piece> preludes;
  std::vector<Piece> files;
  std::vector<Piece> epilogues;
};

struct Choice {
  Language language;
  std::string inference;
  Span span;
};

ProvenancePtr added_by(std::string description) {
  return std::make_shared<Provenance>(Provenance{{std::move(description)}});
}

class Assembler {
 public:
  Assembler(const Recipe& recipe, files::Project& project)
      : recipe_(recipe), settings_(recipe.shader.settings), project_(project) {}

  Assembly run() && {
    for (const StageEntry& entry : recipe_.shader.stages) {
      stages_.push_back({entry, load(entry.preludes), load(entry.files), load(entry.epilogues)});
    }
    ProgramText program{{}, recipe_.link};
    if (!complete_) return std::move(result_);
    for (const LoadedStage& stage : stages_) {
      // GLSL ES has one unit a stage, so there the files are joined.
      const size_t step = language_of(stage, stage.files.front()).language.is_es() ? stage.files.size() : 1;
      for (size_t first = 0; first < stage.files.size(); first += step)
        add_unit(program, stage, std::span(stage.files).subspan(first, step));
    }
    if (size_ > limits::program_bytes && complete_) refuse_size();
    if (complete_) result_.text = std::move(program);
    return std::move(result_);
  }

 private:
  void refuse_size() {
    result_.findings.push_back(
        {Rule::limit_exceeded,
         fmt::format("the program's text is larger than {} MiB", limits::program_bytes / limits::mebibyte),
         recipe_.shader.name.span});
    complete_ = false;
  }

  std::vector<Piece> load(const std::vector<FileRef>& references) {
    std::vector<Piece> pieces;
    for (const FileRef& reference : references) {
      if (loaded_ > limits::program_bytes) break;
      const FilePtr file =
          project_.read_or_report(reference.path, limits::program_bytes, reference.span, result_.findings);
      auto text = file ? extract_glsl(file, reference, recipe_.defines, result_.findings) : std::nullopt;
      const auto version = text ? find_version(*text, result_.findings) : std::nullopt;
      complete_ &= text && (!version || version->language);
      if (!text) continue;
      loaded_ += text->text().size();
      if (loaded_ > limits::program_bytes) refuse_size();
      pieces.push_back({std::move(*text), version, {file}});
    }
    return pieces;
  }

  /// The piece whose `#version` heads the unit: the file's own, or else the first prelude's.
  static const Piece* versioned_piece(const LoadedStage& stage, const Piece& file) {
    if (file.version) return &file;
    return !stage.preludes.empty() && stage.preludes.front().version ? &stage.preludes.front() : nullptr;
  }

  Choice language_of(const LoadedStage& stage, const Piece& file) {
    if (const Piece* piece = versioned_piece(stage, file)) {
      const VersionLine& line = *piece->version;
      return {*line.language, "", piece->text.map().locate(line.begin, line.end - line.begin).span};
    }
    if (!unversioned_) unversioned_ = choose_unversioned();
    Choice choice = *unversioned_;
    if (!choice.span.file) choice.span = file.start;
    return choice;
  }

  Choice choose_unversioned() {
    if (settings_.glsl_version) return {settings_.glsl_version->value, "", settings_.glsl_version->span};
    if (recipe_.engine != nullptr && recipe_.engine->language) {
      return {*recipe_.engine->language, fmt::format("the engine is {}", recipe_.engine->name)};
    }
    if (recipe_.target != nullptr)
      return {recipe_.target->unversioned(), fmt::format("the target is {}", recipe_.target->name)};
    for (const LoadedStage& stage : stages_) {
      for (const Piece& file : stage.files) {
        const Piece* piece = versioned_piece(stage, file);
        if (piece == nullptr) continue;
        const Language stated = *piece->version->language;
        return {stated.is_es() ? essl_100 : glsl_110,
                fmt::format("'{}' is {}", piece->start.file->path(), stated.title())};
      }
    }
    LanguageClues clues;
    for (const LoadedStage& stage : stages_) {
      Findings told_later;
      const MappedText text = compose(stage, stage.files, std::nullopt);
      clues.add(
          resolve_includes(text, std::nullopt, settings_.include_dirs, project_, told_later).value_or(text).text());
    }
    return {clues.language(), clues.reason()};
  }

  void add_defines_text(MappedText& text, const LoadedStage& stage, const EngineStage* engine,
                        const Span& fallback) const {
    std::vector<Define> defines = engine != nullptr ? engine->defines : std::vector<Define>{};
    for (Define& define : defines) define.span = {};
    add_defines(defines, recipe_.defines);
    add_defines(defines, stage.entry.defines);
    for (const Define& define : defines) {
      const std::string line = fmt::format("#define {} {}", define.name, define.value);
      text.append_generated(line, define.span.file
                                      ? Origin{define.span}
                                      : Origin{fallback, added_by(fmt::format("in the added line '{}'", line))});
      text.end_line();
    }
  }

  void add_engine_text(MappedText& text, const std::string& code, const Span& fallback) const {
    if (code.empty()) return;
    const Span named_at = settings_.engine && settings_.engine->span.file ? settings_.engine->span : fallback;
    text.append_generated(
        code, {named_at, added_by(fmt::format("in the code that the engine {} adds", recipe_.engine->name))});
    text.end_line();
  }

  [[nodiscard]] MappedText compose(const LoadedStage& stage, std::span<const Piece> files,
                                   const std::optional<Choice>& choice) const {
    const Piece* versioned = versioned_piece(stage, files.front());
    const Span& start = files.front().start;
    const EngineStage* engine =
        recipe_.engine != nullptr ? find_stage(recipe_.engine->stages, stage.entry.stage) : nullptr;
    MappedText text;
    const auto add_pieces = [&](std::span<const Piece> pieces) {
      for (const Piece& piece : pieces) {
        text.append(piece.text, &piece == versioned ? piece.version->end : 0);
        text.end_line();
      }
    };
    if (versioned != nullptr) {
      text.append(versioned->text, versioned->version->begin, versioned->version->end);
    } else if (choice) {
      text.append_generated("#version " + choice->language.directive(), {choice->span});
    }
    text.end_line();
    add_defines_text(text, stage, engine, start);
    if (engine != nullptr) add_engine_text(text, engine->prelude, start);
    add_pieces(stage.preludes);
    add_pieces(files);
    add_pieces(stage.epilogues);
    if (engine != nullptr) add_engine_text(text, engine->epilogue, start);
    return text;
  }

  void add_unit(ProgramText& program, const LoadedStage& stage, std::span<const Piece> files) {
    if (size_ > limits::program_bytes) return;
    Choice choice = language_of(stage, files.front());
    auto resolved = resolve_includes(compose(stage, files, choice), choice.language, settings_.include_dirs, project_,
                                     result_.findings);
    complete_ &= resolved.has_value();
    if (!resolved) return;
    auto [text, map] = std::move(*resolved).take();
    size_ += text.size();
    if (recipe_.engine != nullptr && recipe_.engine->pragma_parameters) add_parameters(text, result_.parameters);
    program.units.push_back({stage.entry.stage, choice.language, std::move(text)});
    result_.origins.push_back(
        {stage.entry.stage, choice.language, std::move(map), std::move(choice.span), std::move(choice.inference)});
  }

  const Recipe& recipe_;
  const Settings& settings_;
  files::Project& project_;
  std::vector<LoadedStage> stages_;
  std::optional<Choice> unversioned_;
  Assembly result_;
  size_t loaded_ = 0;
  size_t size_ = 0;
  bool complete_ = true;
};

}  // namespace

Assembly assemble(const Recipe& recipe, files::Project& project) { return Assembler(recipe, project).run(); }

}  // namespace shadertool::source
