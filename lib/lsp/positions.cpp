#include "lsp/positions.hpp"

#include <utf8.h>

#include "base/text.hpp"

namespace shadertool::lsp {
namespace {

size_t count_from(const JsonValue& number) {
  if (number.integer() < 0) throw JsonError("a position cannot be negative");
  return static_cast<size_t>(number.integer());
}

void write_position(JsonWriter& json, std::string_view name, const SourceFile& file, size_t offset) {
  const size_t line = file.lines().line_of(offset);
  const size_t start = file.lines().line_start(line);
  const std::string_view before = file.lines().line_text(line).substr(0, offset - std::min(offset, start));
  json.object(name, [&] {
    json.field("line", line - 1);
    json.field("character", is_ascii(before) ? before.size() : utf8::utf8to16(valid_utf8(before)).size());
  });
}

}  // namespace

size_t offset_of(const SourceFile& file, const JsonValue& position) {
  const size_t line = count_from(position["line"]);
  const size_t units = count_from(position["character"]);
  if (line >= file.lines().line_count()) return file.text().size();
  const std::string_view text = file.lines().line_text(line + 1);
  size_t bytes = 0;
  for (size_t passed = 0; bytes < text.size(); ++bytes) {
    const auto byte = static_cast<unsigned char>(text[bytes]);
    if ((byte & 0xC0U) == 0x80U) continue;
    // A character of four bytes takes two units.
    if ((passed += byte >= 0xF0U ? 2 : 1) > units) break;
  }
  return file.lines().line_start(line + 1) + bytes;
}

void write_range(JsonWriter& json, std::string_view name, const Span& span) {
  json.object(name, [&] {
    write_position(json, "start", *span.file, span.offset);
    write_position(json, "end", *span.file, span.offset + span.length);
  });
}

}  // namespace shadertool::lsp
