#include "manifest/well_formed.hpp"

#include <libxml/parserInternals.h>

#include <mutex>

#include "base/format.hpp"
#include "base/text.hpp"
#include "manifest/encoding.hpp"

namespace shadertool::manifest {
namespace {

std::string plain_message(const xmlError& error, std::string_view text) {
  const std::string_view first = text_or_empty(error.str1);
  const std::string_view raw = trim(split(text_or_empty(error.message), '\n').front());
  if (error.code == XML_ERR_INVALID_ENCODING || contains(raw, "not proper UTF-8")) {
    return R"(the bytes here are not valid UTF-8; save the file as UTF-8, or declare its encoding as in <?xml version="1.0" encoding="windows-1252"?>)";
  }
  switch (error.code) {
    case XML_ERR_DOCUMENT_EMPTY:
      return trim(text).empty() ? "the file is empty" : "expected the first element here";
    case XML_ERR_TAG_NAME_MISMATCH:
      return fmt::format("expected </{}>, but found </{}>", first, text_or_empty(error.str2));
    case XML_ERR_TAG_NOT_FINISHED:
      return fmt::format("the file ends before </{}>", first);
    case XML_ERR_NAME_REQUIRED:
    case XML_ERR_ENTITYREF_SEMICOL_MISSING:
      return contains(raw, "EntityRef") ? "a bare '&' must be written '&amp;'" : "a bare '<' must be written '&lt;'";
    case XML_ERR_UNDECLARED_ENTITY:
    case XML_WAR_UNDECLARED_ENTITY:
      return fmt::format("XML has no entity '&{};'; write the character itself", first);
    case XML_ERR_RESERVED_XML_NAME:
      return "nothing may stand before the <?xml ...?> line, not even a blank line or a comment";
    case XML_ERR_DOCUMENT_END:
      return "nothing but comments may follow the closing tag of the root element";
    default:
      return lowercase(raw.substr(0, 1)) + std::string(raw.substr(std::min<size_t>(1, raw.size())));
  }
}

/// Keeps the first fault, since the parser's later ones follow from it.
struct FirstFault {
  FilePtr file;
  size_t skipped = 0;
  std::optional<Finding> finding;

  static FirstFault& of(void* parser) {
    return *static_cast<FirstFault*>(static_cast<xmlParserCtxt*>(parser)->_private);
  }

  [[nodiscard]] size_t offset(void* parser) const {
    return std::min(skipped + bytes_consumed(static_cast<xmlParserCtxt*>(parser)), file->text().size());
  }

  /// The parser stands behind the construct that it objects to, which begins with `opening`.
  [[nodiscard]] Span back_to(std::string_view opening, void* parser) const {
    const size_t end = offset(parser);
    const size_t start = std::min(file->text().rfind(opening, std::max<size_t>(end, 1) - 1), end);
    return {file, start, end - start};
  }

  void record(void* parser, const xmlError& error) {
    if (finding || error.level < XML_ERR_ERROR) return;
    finding = {Rule::xml_syntax, plain_message(error, file->text()), {file, offset(parser)}};
    if (contains(finding->message, "'&")) finding->span = back_to("&", parser);
    if (error.code == XML_ERR_TAG_NAME_MISMATCH) finding->span = back_to("</", parser);
    if (error.code == XML_ERR_TAG_NAME_MISMATCH || error.code == XML_ERR_TAG_NOT_FINISHED) {
      const std::string tag = fmt::format("<{}", text_or_empty(error.str1));
      const size_t opened = file->text().find(tag, file->lines().line_start(static_cast<size_t>(error.int1)));
      if (opened != std::string::npos) finding->notes.push_back({"opened here", {file, opened, tag.size() + 1}});
    }
  }

  void refuse_entity(void* parser) {
    if (!finding) finding = {Rule::xml_syntax, "a manifest may not declare entities", back_to("<!ENTITY", parser)};
    xmlStopParser(static_cast<xmlParserCtxt*>(parser));
  }
};

}  // namespace

FilePtr decode(const FilePtr& raw, Findings& findings) {
  const std::string encoding = encoding_of(raw->text());
  if (encoding == "UTF-8") return raw;
  auto [text, complete] = transcode(raw->text(), encoding, "UTF-8");
  auto file = std::make_shared<SourceFile>(raw->path(), std::move(text));
  if (complete) return file;
  findings.push_back({Rule::xml_syntax,
                      fmt::format("the bytes from here on cannot be read as {}", encoding),
                      {file, file->text().size()}});
  return nullptr;
}

WellFormed parse_well_formed(const FilePtr& raw, Findings& findings) {
  const FilePtr file = decode(raw, findings);
  if (!file) return {};
  FirstFault fault{file, file->text().starts_with(utf8_bom) ? utf8_bom.size() : 0};
  const std::string_view text = std::string_view(file->text()).substr(fault.skipped);

  static std::once_flag initialized;
  std::call_once(initialized, xmlInitParser);
  const Owned<xmlParserCtxt, xmlFreeParserCtxt> parser(xmlNewParserCtxt());
  parser->_private = &fault;
  parser->sax->serror = [](void* context, auto* error) { FirstFault::of(context).record(context, *error); };
  parser->sax->entityDecl = [](void* context, auto...) { FirstFault::of(context).refuse_entity(context); };
  parser->sax->unparsedEntityDecl = [](void* context, auto...) { FirstFault::of(context).refuse_entity(context); };
  LibxmlDocument tree(xmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()), nullptr, nullptr,
                                        XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_COMPACT));
  if (tree && !fault.finding) return {file, std::move(tree)};
  findings.push_back(fault.finding.value_or(Finding{Rule::xml_syntax, "the file is empty", {file}}));
  return {};
}

}  // namespace shadertool::manifest
