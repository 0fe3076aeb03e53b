#include "editor/definitions.hpp"

#include "editor/references.hpp"
#include "source/include_search.hpp"

namespace shadertool::editor {
namespace fs = std::filesystem;
namespace {

std::optional<fs::path> included_file(LiveCheck& live, const Span& place) {
  const LineIndex& lines = place.file->lines();
  const std::vector<lex::Token> tokens = lex::tokenize(lines.line_text(lines.line_of(place.offset)));
  const auto directive = lex::leading_directive(tokens);
  if (!directive) return std::nullopt;
  const Readers readers = live.readers_of(live.real_path(place.file->path()));
  if (readers.shaders.empty()) return std::nullopt;
  const Shader& shader = readers.check.outcome().shaders[readers.shaders.front()];
  const source::Dialect dialect{shader.entry.settings, shader.engine.get(), {}, {}};
  const auto inclusion = lex::as_include(*directive, dialect.include_directive);
  const auto name = inclusion ? lex::include_name(*inclusion, true) : std::nullopt;
  if (!name) return std::nullopt;
  return source::find_include(*name, place.file->path(), dialect, readers.check.project_of(readers.shaders.front()));
}

std::optional<fs::path> listed_file(LiveCheck& live, const Span& place) {
  for (const Shader& shader : live.project().outcome().shaders) {
    for (const FileRef* file : workspace::named_files(shader.entry)) {
      if (file->span.touches(place)) return file->path;
    }
  }
  return std::nullopt;
}

/// A function's prototypes count only where the unit has no body for it.
std::vector<Span> declarations_in(const NamedUnit& unit, const Symbol& wanted) {
  std::vector<Span> prototypes;
  std::vector<Span> definitions;
  for (const Symbol& symbol : unit.symbols()) {
    const auto span = is_same(symbol, wanted) ? written_at(unit, unit.tokens_before(symbol.offset)) : std::nullopt;
    if (span) (symbol.kind == SymbolKind::function && !symbol.body_end ? prototypes : definitions).push_back(*span);
  }
  return definitions.empty() ? prototypes : definitions;
}

}  // namespace

std::vector<Span> find_definitions(LiveCheck& live, const Span& place) {
  auto path = included_file(live, place);
  if (!path) path = listed_file(live, place);
  if (const FilePtr file = path ? live.file(live.real_path(*path)) : nullptr) return {{file}};
  const auto subject = find_subject(live, place);
  if (!subject || subject->symbol == nullptr) return {};
  // A word of the application may serve several shaders.
  if (subject->side == Side::application) return find_references(live, *subject).places(true, false);
  return declarations_in(*subject->cursor.unit, *subject->symbol);
}

}  // namespace shadertool::editor
