#include "lsp/requests.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "editor/completion.hpp"
#include "editor/definitions.hpp"
#include "editor/hover.hpp"
#include "editor/outline.hpp"
#include "editor/quick_fixes.hpp"
#include "editor/references.hpp"
#include "editor/rename.hpp"
#include "lsp/positions.hpp"

namespace shadertool::lsp {
namespace {

/// The protocol's numbers for what a name is, in a completion and in an outline.
struct KindCodes {
  int completion;
  int symbol;
};

constexpr KindCodes variable_codes{6, 13};
constexpr KindCodes constant_codes{21, 14};
constexpr KindCodes function_codes{3, 12};
constexpr KindCodes struct_codes{22, 23};
constexpr KindCodes field_codes{5, 8};
constexpr KindCodes keyword_codes{14, 20};
constexpr KindCodes module_codes{9, 2};

KindCodes codes_of(editor::SymbolKind kind) {
  using enum editor::SymbolKind;
  if (kind == constant || kind == macro) return constant_codes;
  if (kind == structure || kind == block) return struct_codes;
  return kind == function ? function_codes : kind == member ? field_codes : variable_codes;
}

KindCodes codes_of(BuiltinName::Kind kind) {
  return std::array{keyword_codes, struct_codes, variable_codes, function_codes}.at(static_cast<size_t>(kind));
}

void write_locations(Session& session, const std::vector<Span>& spans, JsonWriter& json) {
  json.array([&] {
    for (const Span& span : spans) json.object([&] { session.write_location(json, span); });
  });
}

/// The members of a `WorkspaceEdit`.
void write_edits(Session& session, const editor::Edits& edits, JsonWriter& json) {
  // A file that is read under two names must get each edit once.
  std::map<std::string, std::map<size_t, const editor::Edit*>> by_uri;
  for (const editor::Edit& edit : edits) by_uri[session.uri_of(edit.span)][edit.span.offset] = &edit;
  json.object("changes", [&] {
    for (const auto& file : by_uri) {
      json.array(file.first, [&] {
        for (const auto& edit : file.second) {
          json.object([&] {
            write_range(json, "range", edit.second->span);
            json.field("newText", edit.second->text);
          });
        }
      });
    }
  });
}

std::string hover_text(const editor::Hover& hover, bool as_markdown) {
  std::string fence = "```";
  while (contains(hover.code, fence)) fence += '`';
  std::string text = as_markdown ? fmt::format("{0}glsl\n{1}\n{0}\n", fence, hover.code) : hover.code + "\n";
  for (const std::string& fact : hover.facts)
    text += "\n" + (as_markdown ? "- " + markdown_code(fact) : printable(fact));
  return text;
}

void answer_hover(Session& session, const JsonValue& params, JsonWriter& json) {
  const Span place = session.place_in(params);
  const auto hover = place.file ? editor::hover(session.live(), place) : std::nullopt;
  if (!hover) return json.value(std::nullopt);
  json.object([&] {
    json.object("contents", [&] {
      json.field("kind", session.abilities().markdown ? "markdown" : "plaintext");
      json.field("value", hover_text(*hover, session.abilities().markdown));
    });
    write_range(json, "range", hover->word);
  });
}

void answer_definition(Session& session, const JsonValue& params, JsonWriter& json) {
  const Span place = session.place_in(params);
  write_locations(session, place.file ? editor::find_definitions(session.live(), place) : std::vector<Span>{}, json);
}

void answer_references(Session& session, const JsonValue& params, JsonWriter& json) {
  const Span place = session.place_in(params);
  const auto subject = place.file ? editor::find_subject(session.live(), place) : std::nullopt;
  if (!subject || subject->symbol == nullptr) return write_locations(session, {}, json);
  const bool with_declarations = params["context"]["includeDeclaration"].is_true();
  write_locations(session, editor::find_references(session.live(), *subject).places(with_declarations, true), json);
}

void answer_completion(Session& session, const JsonValue& params, JsonWriter& json) {
  const Span place = session.place_in(params);
  const auto completions = place.file ? editor::complete(session.live(), place) : std::vector<editor::Completion>{};
  json.array([&] {
    for (size_t rank = 0; rank < completions.size(); ++rank) {
      json.object([&, &completion = completions[rank]] {
        json.field("label", completion.name);
        json.field("kind", std::visit([](auto kind) { return codes_of(kind).completion; }, completion.kind));
        if (!completion.detail.empty()) json.field("detail", completion.detail);
        json.field("sortText", fmt::format("{:05}", rank));
      });
    }
  });
}

void write_outline(Session& session, const std::vector<editor::OutlineItem>& items, std::string_view container,
                   JsonWriter& json) {
  const bool nests = session.abilities().nested_symbols;
  for (const editor::OutlineItem& item : items) {
    json.object([&] {
      json.field("name", printable(item.name));
      json.field("kind", (item.kind ? codes_of(*item.kind) : module_codes).symbol);
      if (!nests) {
        if (!container.empty()) json.field("containerName", printable(container));
        return json.object("location", [&] { session.write_location(json, item.whole); });
      }
      json.field("detail", printable(item.detail));
      write_range(json, "range", item.whole);
      write_range(json, "selectionRange", item.word);
      json.array("children", [&] { write_outline(session, item.children, item.name, json); });
    });
    if (!nests) write_outline(session, item.children, item.name, json);
  }
}

void answer_symbols(Session& session, const JsonValue& params, JsonWriter& json) {
  const FilePtr file = session.file_in(params);
  json.array([&] {
    if (file) write_outline(session, editor::outline_of(session.live(), file), "", json);
  });
}

void write_action(Session& session, const editor::QuickFix& fix, const Finding& finding, JsonWriter& json) {
  json.field("title", printable(fix.title));
  json.field("kind", "quickfix");
  json.array("diagnostics", [&] { json.object([&] { session.write_diagnostic(json, finding); }); });
  json.field("isPreferred", fix.mends);
  json.object("edit", [&] { write_edits(session, fix.edits, json); });
}

void answer_code_action(Session& session, const JsonValue& params, JsonWriter& json) {
  const FilePtr file = session.file_in(params);
  const JsonValue only = params["context"]["only"];
  const auto is_quick_fix = [](const JsonValue& kind) { return kind.text() == "quickfix" || kind.text().empty(); };
  if (!file || (!only.is_null() && std::ranges::none_of(only.elements(), is_quick_fix))) return json.array([] {});
  // A cursor anywhere on a finding's line counts.
  const size_t first = file->lines().line_of(offset_of(*file, params["range"]["start"]));
  const size_t last = file->lines().line_of(offset_of(*file, params["range"]["end"]));
  editor::LiveCheck& live = session.live();
  live.project();
  json.array([&] {
    for (const Finding& finding : live.findings_in(live.real_path(file->path()))) {
      if (const size_t line = finding.span.begin().line;
          line < first || line > last || live.is_outdated(*finding.span.file))
        continue;
      for (const editor::QuickFix& fix : editor::quick_fixes(live, finding))
        json.object([&] { write_action(session, fix, finding, json); });
    }
  });
}

Span place_to_rename(Session& session, const JsonValue& params) {
  // Edits to an older text of a file would damage it.
  session.live().look_at_disk();
  Span place = session.place_in(params);
  if (!place.file) throw workspace::Refusal("the document is no file that can be read");
  return place;
}

void answer_prepare_rename(Session& session, const JsonValue& params, JsonWriter& json) {
  const auto word = editor::word_to_rename(session.live(), place_to_rename(session, params));
  // In the application's code, the word is then another server's to rename.
  if (!word) return json.value(std::nullopt);
  json.object([&] {
    write_range(json, "range", *word);
    json.field("placeholder", word->text());
  });
}

void answer_rename(Session& session, const JsonValue& params, JsonWriter& json) {
  const editor::Renaming renaming =
      editor::rename(session.live(), place_to_rename(session, params), params["newName"].text());
  json.object([&] { write_edits(session, renaming.edits, json); });
  if (!renaming.cautions.empty())
    session.show(MessageType::warning, fmt::to_string(fmt::join(renaming.cautions, "; ")));
}

constexpr auto handlers = std::to_array<Handler>({
    {"textDocument/hover", true, answer_hover},
    {"textDocument/definition", false, answer_definition},
    {"textDocument/references", false, answer_references},
    {"textDocument/completion", false, answer_completion},
    {"textDocument/documentSymbol", false, answer_symbols},
    {"textDocument/codeAction", true, answer_code_action},
    {"textDocument/prepareRename", false, answer_prepare_rename},
    {"textDocument/rename", false, answer_rename},
});

}  // namespace

const Handler* find_handler(std::string_view method) {
  const auto* found = std::ranges::find(handlers, method, &Handler::method);
  return found != handlers.end() ? found : nullptr;
}

void write_capabilities(JsonWriter& json) {
  constexpr int incremental_sync = 2;
  json.object("textDocumentSync", [&] {
    json.field("openClose", true);
    json.field("change", incremental_sync);
    json.field("save", true);
  });
  for (const char* provider : {"hoverProvider", "definitionProvider", "referencesProvider", "documentSymbolProvider"})
    json.field(provider, true);
  json.object("completionProvider", [&] { json.list("triggerCharacters", std::array{"."}); });
  json.object("codeActionProvider", [&] { json.list("codeActionKinds", std::array{"quickfix"}); });
  json.object("renameProvider", [&] { json.field("prepareProvider", true); });
}

}  // namespace shadertool::lsp
