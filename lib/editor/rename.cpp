#include "editor/rename.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "editor/rename_cautions.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "model/basic_type.hpp"

namespace shadertool::editor {
namespace {

using workspace::Refusal;

/// Besides the types, and the keywords of the unit's own language: those that other versions have or reserve.
constexpr std::string_view reserved_words =
    "active asm attribute buffer case cast centroid class coherent common default defined discard enum extern external "
    "filter fixed flat goto half highp inline input interface invariant layout long lowp main mediump namespace "
    "noinline noperspective output packed partition patch precise precision public readonly resource restrict sample "
    "shared short sizeof smooth static subroutine superp switch template this typedef union unsigned using varying "
    "volatile writeonly";

void check_renamable(const Subject& subject) {
  if (subject.symbol == nullptr) throw Refusal(fmt::format("the shader does not declare '{}'", subject.word.text()));
  if (const std::string_view name = subject.symbol->name; name == "main" || name.starts_with("gl_"))
    throw Refusal(fmt::format("GLSL fixes the name '{}'", name));
}

void check_spelling(const std::string& name) {
  if (!lex::is_identifier(name)) throw Refusal(fmt::format("'{}' is not a name in GLSL", name));
  if (lists_word(reserved_words, name) || parse_basic_type(name) || contains(name, "__") || name.starts_with("gl_") ||
      name.starts_with("GL_"))
    throw Refusal(fmt::format("GLSL reserves the name '{}'", name));
}

void check_builtins(LiveCheck& live, const NamedUnit& unit, const Symbol& symbol, const std::string& name) {
  const BuiltinNames& builtins = live.quick_compiler().builtin_names(unit);
  if (const BuiltinName* taken = find_named(builtins, name);
      taken != nullptr && (symbol.scope || taken->kind != BuiltinName::Kind::function))
    throw Refusal(fmt::format("{} has '{}' built in", unit.assembled().language.title(), name));
  if (symbol.kind == SymbolKind::function && find_named(builtins, symbol.name) != nullptr)
    throw Refusal(
        fmt::format("'{}' overloads a built-in function, whose calls cannot be told from its own", symbol.name));
}

/// What the new name would hide or be hidden by, or null.
const Symbol* clash_in(const UnitUses& uses, const Symbol& symbol, const std::string& name) {
  const NamedUnit& unit = *uses.unit;
  for (const Symbol& other : unit.symbols()) {
    // A macro reaches into every scope.
    if (other.name == name && (symbol.kind == SymbolKind::macro || other.kind == SymbolKind::macro)) return &other;
  }
  if (const Symbol* sibling = unit.member_of(symbol.owner, name); sibling != nullptr || !symbol.scope) return sibling;
  for (const Symbol& other : unit.symbols()) {
    if (other.name == name && uses.symbol != nullptr && other.scope == uses.symbol->scope) return &other;
  }
  for (const size_t token : uses.tokens) {
    if (const Symbol* other = unit.look_up(name, unit.tokens()[token].offset)) return other;
  }
  return nullptr;
}

void check_unit(const UnitUses& uses, const Symbol& symbol, const std::string& name) {
  const NamedUnit& unit = *uses.unit;
  const auto at = [&](size_t offset) { return file_and_line(unit.span_of(offset, 0)); };
  if (const Symbol* other = clash_in(uses, symbol, name))
    throw Refusal(fmt::format("'{}' is declared already, at {}", name, at(other->offset)));
  if (!uses.doubtful_tokens.empty())
    throw Refusal(fmt::format("a macro hides whether the '{}' at {} is this one", symbol.name,
                              at(unit.tokens()[uses.doubtful_tokens.front()].offset)));
  if (!unit.is_whole() && uses.shader && !symbol.is_local())
    throw Refusal(fmt::format("a file that {} needs is missing or at fault, and may use '{}' too",
                              unit.span_of(0, 0).file->path(), symbol.name));
  if (!std::ranges::all_of(uses.tokens, [&](size_t token) { return written_at(unit, token).has_value(); }))
    throw Refusal(fmt::format("the text that the engine or the settings add has '{}' too", symbol.name));
}

void check_engine(const Shader& shader, const Symbol& symbol, const std::string& name) {
  if (!shader.engine || !symbol.is_global()) return;
  for (const std::string& word : {std::string(symbol.name), name}) {
    const bool sets_it = shader.engine_uniform({}, word) != nullptr || !shader.engine_members(word).empty();
    if (symbol.kind == SymbolKind::uniform
            ? sets_it
            : symbol.kind == SymbolKind::attribute && find_named(shader.engine->attributes, word) != nullptr)
      throw Refusal(fmt::format("the engine of '{}' sets '{}' by that name", shader.entry.name.value, word));
  }
}

void check_ends(const Shader& shader, const Symbol& symbol) {
  if (symbol.kind != SymbolKind::varying || shader.is_loose()) return;
  for (const Stage stage : {Stage::vertex, Stage::fragment}) {
    if (find_stage(shader.entry.stages, stage) == nullptr)
      throw Refusal(fmt::format("'{}' lists no {}, and the one that it runs with has '{}' too", shader.entry.name.value,
                                info(stage).prose, symbol.name));
  }
}

/// The other stages of a program may have the new name too, and would then be linked to it.
void check_other_stages(LiveCheck& live, workspace::Check& check, size_t shader, const Symbol& symbol,
                        const std::string& name) {
  if (symbol.kind != SymbolKind::uniform && symbol.kind != SymbolKind::varying && symbol.kind != SymbolKind::block)
    return;
  const auto has_the_name = [&](std::string_view text, const AssembledUnit& /*unit*/) { return contains(text, name); };
  for (const UnitPtr& unit : units_of(check, shader, live.resources(), has_the_name)) {
    const Symbol* other = unit->look_up(name, unit->text().size());
    if (other != nullptr && other->is_global() && other->kind != SymbolKind::function)
      throw Refusal(
          fmt::format("'{}' is declared already, at {}", name, file_and_line(unit->span_of(other->offset, 0))));
  }
}

void check_manifests(LiveCheck& live, const Subject& subject) {
  const auto& [unit, offset, check, shader] = subject.cursor;
  const std::filesystem::path file = live.real_path(subject.word.file->path());
  for (const Finding& fault : live.project().faults_of_manifests()) {
    const std::string& manifest = fault.span.file->path();
    if (files::is_within(live.real_path(manifest).parent_path(), file) ||
        (shader && check->outcome().shaders[*shader].manifest == manifest))
      throw Refusal(fmt::format("the fault at {} hides what else has '{}'; mend that first", file_and_line(fault.span),
                                subject.symbol->name));
  }
}

void check_own_file(const std::filesystem::path& shown, std::string_view name) {
  for (auto folder = shown.parent_path(); folder.has_relative_path() && folder.filename() != "..";
       folder = folder.parent_path()) {
    if (files::is_generated_folder(folder))
      throw Refusal(
          fmt::format("'{}' has '{}' too, and a build or a package manager writes that file", shown.string(), name));
  }
}

}  // namespace

std::optional<Span> word_to_rename(LiveCheck& live, const Span& place) {
  const auto subject = find_subject(live, place);
  if (!subject) return std::nullopt;
  check_renamable(*subject);
  return subject->word;
}

Renaming rename(LiveCheck& live, const Span& place, const std::string& name) {
  const auto found = find_subject(live, place);
  if (!found) throw Refusal("there is no name of a shader here");
  const Subject& subject = *found;
  check_renamable(subject);
  const Symbol& symbol = *subject.symbol;
  workspace::Check& check = *subject.cursor.check;
  if (name == symbol.name) return {};
  check_spelling(name);
  const References references = find_references(live, subject);
  if (!symbol.is_local()) check_manifests(live, subject);
  std::set<size_t> shaders;
  for (const UnitUses& uses : references.units) {
    check_builtins(live, *uses.unit, symbol, name);
    check_unit(uses, uses.symbol != nullptr ? *uses.symbol : symbol, name);
    if (uses.symbol != nullptr && is_shared_by_name(*uses.symbol) &&
        (!is_shared_by_name(symbol) ||
         (uses.symbol->kind == SymbolKind::uniform && symbol.kind != SymbolKind::uniform))) {
      throw Refusal(fmt::format("a file that several programs read has '{}', and at {} that is another kind of thing",
                                symbol.name, file_and_line(uses.unit->span_of(uses.symbol->offset, 0))));
    }
    if (!uses.shader || !shaders.insert(*uses.shader).second) continue;
    check_engine(check.outcome().shaders[*uses.shader], symbol, name);
    check_ends(check.outcome().shaders[*uses.shader], symbol);
    check_other_stages(live, check, *uses.shader, symbol, name);
  }

  check_application(references, symbol.name, name);
  std::set<std::pair<const SourceFile*, size_t>> shorthands;
  for (const application::Naming& naming : references.namings) {
    if (naming.is_shorthand) shorthands.emplace(naming.span.file.get(), naming.span.offset);
  }
  Renaming renaming{.cautions = application_cautions(references, check.outcome(), symbol.name)};
  for (const Span& span : references.places(true, true)) {
    if (renaming.edits.empty() || renaming.edits.back().span.file != span.file)
      check_own_file(span.file->path(), symbol.name);
    renaming.edits.push_back(
        {span, shorthands.contains({span.file.get(), span.offset}) ? fmt::format("{}: {}", name, symbol.name) : name});
  }
  return renaming;
}

}  // namespace shadertool::editor
