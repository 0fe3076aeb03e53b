#include "glsl/continuation.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::glsl {
namespace {

/// In Shift-JIS, the second byte of a character may be that of a backslash. Big5 and GBK have the same trouble.
bool ends_in_two_byte_character(std::string_view line) {
  if (valid_utf8(line) == line) return false;
  const auto ends_so = [&](bool has_one_byte_kana) {
    size_t at = 0;
    while (at + 1 < line.size()) {
      const auto byte = static_cast<unsigned char>(line[at]);
      const bool is_kana = has_one_byte_kana && byte >= 0xA1 && byte <= 0xDF;
      at += byte > 0x80 && !is_kana ? 2 : 1;
    }
    return at == line.size();
  };
  return ends_so(true) || ends_so(false);
}

}  // namespace

std::optional<Message> describe_continuation(const ParsedUnit& unit, size_t line, bool in_comment, bool is_allowed) {
  const LineIndex& lines = unit.tokens.lines();
  const std::string_view text = lines.line_text(line);
  const std::string_view next = trim(lines.line_text(line + 1));
  const auto warning = [&](std::string words) {
    return Message{Rule::non_portable, std::move(words),
                   make_place(unit.index, lines.line_start(line) + text.size() - 1, 1)};
  };
  if (in_comment && (next.empty() || next.starts_with("//"))) return std::nullopt;
  if (in_comment && ends_in_two_byte_character(text)) {
    return warning(fmt::format(
        "this comment seems to be in Shift-JIS, and its last byte is a backslash that hides the next line{}; save the "
        "file as UTF-8",
        is_allowed ? "" : " on some drivers"));
  }
  if (is_allowed) return std::nullopt;
  if (in_comment)
    return warning("this backslash makes the next line part of the comment on some drivers and not on others");
  return warning(fmt::format("line continuation is allowed only from {} on",
                             unit.source.language.is_es() ? "GLSL ES 3.00" : "GLSL 4.20"));
}

}  // namespace shadertool::glsl
