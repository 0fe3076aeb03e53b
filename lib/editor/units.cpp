#include "editor/units.hpp"

#include "base/ranges.hpp"
#include "heuristics/stage_names.hpp"
#include "workspace/variants.hpp"

namespace shadertool::editor {
namespace {

/// Each costs an assembly, and few projects keep an include from more of a file's shaders than this.
constexpr size_t most_readers_tried = 32;

/// `language` holds unless the text states its own.
AssembledUnit standing_alone(const source::GlslText& text, Stage stage, std::optional<Language> language) {
  Findings told_elsewhere;
  if (const auto& version = text.version(told_elsewhere); version && version->language) language = version->language;
  source::LanguageClues clues;
  clues.add(text.outline());
  return {stage, language.value_or(clues.language()), text.mapped().map()};
}

std::optional<Language> stated_language(const Shader& shader) {
  if (const auto& setting = shader.entry.settings.glsl_version) return setting->value;
  return shader.engine ? shader.engine->language : std::nullopt;
}

std::vector<UnitPtr> files_alone(const Shader& shader, files::Project& project, source::Library& library,
                                 const UnitTest& is_wanted) {
  std::vector<UnitPtr> units;
  Findings told_elsewhere;
  for (const StageEntry& stage : shader.entry.stages) {
    for (const FileRef& reference : stage.files) {
      const FilePtr file = project.read(reference.path, limits::program_bytes).file;
      const source::GlslText* text =
          file ? library.named(file, reference, shader.entry.settings.defines, told_elsewhere) : nullptr;
      if (text == nullptr) continue;
      const AssembledUnit unit = standing_alone(*text, stage.stage, stated_language(shader));
      if (is_wanted(text->mapped().text(), unit))
        units.push_back(std::make_shared<NamedUnit>(text->mapped().text(), unit, false));
    }
  }
  return units;
}

}  // namespace

std::vector<UnitPtr> units_of(workspace::Check& check, size_t index, workspace::Resources& resources,
                              const UnitTest& is_wanted, size_t most) {
  const Shader& shader = check.outcome().shaders[index];
  if (shader.entry.skipped) return {};
  std::vector<UnitPtr> units;
  std::set<std::pair<Stage, std::set<FilePtr>>> seen;
  bool has_gaps = false;
  Findings told_elsewhere;
  for (const Program& program : workspace::expand_programs(shader, told_elsewhere)) {
    source::Assembly assembly = workspace::assemble_program(shader, program, check.project_of(index), resources);
    has_gaps |= !assembly.text;
    for (size_t number = 0; assembly.text && number < assembly.units.size(); ++number) {
      AssembledUnit& unit = assembly.units[number];
      std::string& text = assembly.text->units[number].text;
      if (!seen.emplace(unit.stage, unit.map.files()).second || !is_wanted(text, unit)) continue;
      units.push_back(std::make_shared<NamedUnit>(std::move(text), std::move(unit), true));
      if (units.size() == most) return units;
    }
  }
  if (has_gaps) append(units, files_alone(shader, check.project_of(index), resources.library, is_wanted));
  return units;
}

UnitPtr unit_of_file(const FilePtr& file) {
  Findings told_elsewhere;
  auto decoded = source::decode_glsl(file, told_elsewhere);
  if (!decoded) return nullptr;
  const source::GlslText text(std::move(*decoded));
  const auto named = heuristics::stage_from_name(file->path());
  const Stage stage = named ? named->stage : heuristics::stage_from_content(file->text()).value_or(Stage::fragment);
  return std::make_shared<NamedUnit>(text.mapped().text(), standing_alone(text, stage, std::nullopt), false);
}

std::optional<Cursor> find_cursor(LiveCheck& live, const Span& place) {
  const std::filesystem::path path = live.real_path(place.file->path());
  const Readers readers = live.readers_of(path);
  std::optional<size_t> offset;
  const auto has_the_place = [&](std::string_view /*text*/, const AssembledUnit& unit) {
    for (const FilePtr& file : offset ? std::set<FilePtr>{} : unit.map.files()) {
      if (live.real_path(file->path()) == path && (offset = unit.map.offset_of({file, place.offset}))) return true;
    }
    return false;
  };
  for (const size_t shader : std::span(readers.shaders).first(std::min(readers.shaders.size(), most_readers_tried))) {
    const std::vector<UnitPtr> units = units_of(readers.check, shader, live.resources(), has_the_place, 1);
    if (!units.empty()) return Cursor{units.front(), *offset, &readers.check, shader};
  }
  const UnitPtr alone = live.is_glsl(path) ? unit_of_file(place.file) : nullptr;
  if (!alone) return std::nullopt;
  return Cursor{alone, alone->assembled().map.offset_of(place).value_or(0), &readers.check};
}

}  // namespace shadertool::editor
