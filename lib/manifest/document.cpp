#include "manifest/document.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "manifest/schema.hpp"
#include "manifest/well_formed.hpp"

namespace shadertool::manifest {

std::unique_ptr<Document> Document::load(const FilePtr& raw, std::string_view xsd, Findings& findings) {
  const WellFormed parsed = parse_well_formed(raw, findings);
  if (!parsed.tree) return nullptr;
  auto document = std::make_unique<Document>(parsed.file);
  SchemaFaults faults = check_schema(*parsed.tree, *document, xsd);
  if (faults.wrong_root) {
    append(findings, std::move(faults.by_entry.begin()->second));
    return nullptr;
  }
  document->faults_ = std::move(faults.by_entry);
  return document;
}

std::unique_ptr<Document> Document::load_sound(const FilePtr& raw) {
  Findings none;
  return std::make_unique<Document>(decode(raw, none));
}

Document::Document(FilePtr file) : file_(std::move(file)) {
  tree_.load_buffer(file_->text().data(), file_->text().size(), pugi::parse_default, pugi::encoding_utf8);
}

Span Document::tag(pugi::xml_node element) const {
  if (element.offset_debug() < 1) return {file_};
  return {file_, static_cast<size_t>(element.offset_debug()) - 1, std::string_view(element.name()).size() + 2};
}

std::optional<Span> Document::closing_name(pugi::xml_node element) const {
  const std::string& text = file_->text();
  const size_t opening = tag(element).offset;
  if (text[text.find('>', opening) - 1] == '/') return std::nullopt;
  // No element that the schemas know holds another of its own name.
  const std::string start = std::string("</") + element.name();
  for (size_t at = text.find(start, opening); at < text.size(); at = text.find(start, at + 1)) {
    if (text[text.find_first_not_of(" \t\r\n", at + start.size())] == '>') return Span{file_, at + 2, start.size() - 2};
  }
  return std::nullopt;
}

Located<std::string> Document::value(pugi::xml_node element) const {
  const std::string_view source = file_->text();
  std::string text;
  std::optional<Span> span;
  for (const pugi::xml_node part : element.children()) {
    if (part.type() == pugi::node_element) continue;
    text += part.value();
    const std::string_view rest = source.substr(static_cast<size_t>(part.offset_debug()));
    const std::string_view written = trim(rest.substr(0, rest.find(part.type() == pugi::node_cdata ? "]]>" : "<")));
    const auto start = static_cast<size_t>(written.data() - source.data());
    if (!span) span = {file_, start};
    span->length = start + written.size() - span->offset;
  }
  return {std::string(trim(text)), span ? *span : tag(element)};
}

Span Document::tag_or_value(pugi::xml_node element) const {
  const Span opening = tag(element);
  const Span text = value(element).span;
  const std::string_view between = std::string_view(file_->text()).substr(opening.offset, text.offset - opening.offset);
  return between.find_first_of("\r\n") == std::string_view::npos ? text : opening;
}

}  // namespace shadertool::manifest
