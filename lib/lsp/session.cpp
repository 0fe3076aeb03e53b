#include "lsp/session.hpp"

#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "lsp/positions.hpp"

namespace shadertool::lsp {
namespace fs = std::filesystem;
namespace {

Abilities abilities_in(const JsonValue& params) {
  const JsonValue offered = params["capabilities"]["textDocument"];
  const JsonValue formats = offered["hover"]["contentFormat"];
  const auto is_markdown = [](const JsonValue& format) { return format.text() == "markdown"; };
  return {offered["publishDiagnostics"]["relatedInformation"].is_true(),
          !formats.is_null() && std::ranges::any_of(formats.elements(), is_markdown),
          offered["documentSymbol"]["hierarchicalDocumentSymbolSupport"].is_true()};
}

/// As the text output underlines it.
Span first_line_of(Span span) {
  span.length = std::min(span.length, span.text().find_first_of("\r\n"));
  return span;
}

}  // namespace

Session::Session(Connection& connection, workspace::Options options, const JsonValue& params)
    : connection_(connection),
      abilities_(abilities_in(params)),
      live_(std::move(options), enter_folders(params),
            {[this](const fs::path& path, const Findings& findings) { publish(path, findings); },
             [this](const std::string& text) { show(MessageType::warning, text); }}) {}

std::vector<fs::path> Session::enter_folders(const JsonValue& params) {
  std::vector<JsonValue> uris{params["rootUri"]};
  for (const JsonValue& folder :
       params["workspaceFolders"].is_null() ? std::vector<JsonValue>{} : params["workspaceFolders"].elements())
    uris.push_back(folder["uri"]);
  std::vector<fs::path> folders;
  for (const JsonValue& uri : uris) {
    const auto folder = uri.is_null() ? std::nullopt : path_of_uri(uri.text());
    if (std::error_code error; !folder || !fs::is_directory(*folder, error)) continue;
    documents_.add_folder(*folder);
    if (const fs::path real = files::real_path(*folder); !has(folders, real)) folders.push_back(real);
  }
  if (!folders.empty()) fs::current_path(folders.front());
  return folders;
}

FilePtr Session::file_in(const JsonValue& params) {
  const auto path = path_of_uri(params["textDocument"]["uri"].text());
  return path ? live_.file(files::real_path(*path)) : nullptr;
}

Span Session::place_in(const JsonValue& params) {
  const FilePtr file = file_in(params);
  return file ? Span{file, offset_of(*file, params["position"])} : Span{};
}

void Session::write_location(JsonWriter& json, const Span& span) {
  json.field("uri", uri_of(span));
  write_range(json, "range", span);
}

void Session::write_diagnostic(JsonWriter& json, const Finding& finding) {
  std::string message = printable(finding.message);
  std::vector<const Note*> related;
  for (const Note& note : finding.notes) {
    if (note.span.file && abilities_.related_information) {
      related.push_back(&note);
    } else {
      const std::string place = note.span.file ? file_and_line(note.span) + ": " : "";
      message += "\n" + printable(fmt::format("{}note: {}", place, note.message));
    }
  }
  write_range(json, "range", first_line_of(finding.span));
  json.field("severity", finding.severity() == Severity::error ? 1 : 2);
  json.field("code", info(finding.rule).name);
  json.field("source", "shadertool");
  json.field("message", message);
  if (related.empty()) return;
  json.array("relatedInformation", [&] {
    for (const Note* note : related) {
      json.object([&] {
        json.object("location", [&] { write_location(json, first_line_of(note->span)); });
        json.field("message", printable(note->message));
      });
    }
  });
}

void Session::publish(const fs::path& path, const Findings& findings) {
  const Documents::Document* document = documents_.find(path);
  const std::string message = Connection::notification("textDocument/publishDiagnostics", [&](JsonWriter& json) {
    json.field("uri", documents_.uri_of(path));
    if (document != nullptr) json.field("version", document->version);
    json.array("diagnostics", [&] {
      for (const Finding& finding : findings) json.object([&] { write_diagnostic(json, finding); });
    });
  });
  const std::string hash = hash_of({message});
  if (std::exchange(sent_[path], hash) != hash) connection_.send(message);
  if (findings.empty() && document == nullptr) sent_.erase(path);
}

void Session::show(MessageType type, const std::string& text) {
  connection_.notify("window/showMessage", [&](JsonWriter& json) {
    json.field("type", static_cast<int>(type));
    json.field("message", "shadertool: " + printable(text));
  });
}

}  // namespace shadertool::lsp
