#include "lsp/documents.hpp"

#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "lsp/positions.hpp"
#include "model/limits.hpp"

namespace shadertool::lsp {
namespace fs = std::filesystem;
namespace {

std::string hidden_mark(const Documents::Document& document) {
  const std::string saved = files::read_regular_file(document.real_path, limits::manifest_bytes).bytes;
  return std::string(saved.starts_with(utf8_bom) && !document.text.starts_with(utf8_bom) ? utf8_bom : "");
}

}  // namespace

std::optional<fs::path> path_of_uri(std::string_view uri) {
  for (const std::string_view start : {"file:///", "file://localhost/"}) {
    if (uri.starts_with(start)) return percent_decoded(uri.substr(start.size() - 1));
  }
  if (uri.starts_with("file:/") && !uri.starts_with("file://")) return percent_decoded(uri.substr(uri.find('/')));
  return std::nullopt;
}

void Documents::add_folder(const fs::path& spelt) { folders_[files::real_path(spelt)] = spelt; }

Documents::Document* Documents::named_in(const JsonValue& params) {
  const auto found = open_.find(params["textDocument"]["uri"].text());
  return found != open_.end() ? &found->second : nullptr;
}

const Documents::Document* Documents::open(const JsonValue& params) {
  const JsonValue item = params["textDocument"];
  const auto path = path_of_uri(item["uri"].text());
  if (!path) return nullptr;
  Document document{item["uri"].text(), files::real_path(*path),
                    item["version"].is_integer() ? item["version"].integer() : 0, item["text"].text()};
  document.mark = hidden_mark(document);
  return &(open_[item["uri"].text()] = std::move(document));
}

const Documents::Document* Documents::change(const JsonValue& params) {
  Document* document = named_in(params);
  if (document == nullptr) return nullptr;
  std::string text = document->text;
  for (const JsonValue& change : params["contentChanges"].elements()) {
    if (change["range"].is_null()) {
      text = change["text"].text();
      continue;
    }
    const SourceFile before("", text);
    const size_t start = offset_of(before, change["range"]["start"]);
    text.replace(start, std::max(start, offset_of(before, change["range"]["end"])) - start, change["text"].text());
  }
  document->text = std::move(text);
  if (const JsonValue version = params["textDocument"]["version"]; version.is_integer())
    document->version = version.integer();
  return document;
}

const Documents::Document* Documents::save(const JsonValue& params) {
  Document* document = named_in(params);
  if (document == nullptr || hidden_mark(*document) == document->mark) return nullptr;
  document->mark = hidden_mark(*document);
  return document;
}

std::optional<fs::path> Documents::close(const JsonValue& params) {
  const auto closed = open_.extract(params["textDocument"]["uri"].text());
  return closed ? std::optional(closed.mapped().real_path) : std::nullopt;
}

const Documents::Document* Documents::find(const fs::path& real_path) const {
  const auto found =
      std::ranges::find(open_, real_path, [](const auto& entry) -> const fs::path& { return entry.second.real_path; });
  return found != open_.end() ? &found->second : nullptr;
}

std::string Documents::uri_of(const fs::path& real_path) const {
  if (const Document* document = find(real_path)) return document->uri;
  fs::path spelt = real_path;
  for (const auto& [real, folder] : folders_) {
    if (files::is_within(real, real_path)) spelt = folder / real_path.lexically_relative(real);
  }
  return "file://" + percent_encoded(spelt.native());
}

}  // namespace shadertool::lsp
