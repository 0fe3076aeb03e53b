#include "diag/characters.hpp"

#include <utf8.h>

#include <array>

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool {
namespace {

struct Lookalike {
  char32_t first;
  char32_t last;
  std::string_view name;
  /// What was meant. Empty if it does not show.
  std::string_view plain;
  /// The byte that `first` has in Windows-1252, if any.
  unsigned char windows_byte = 0;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {0x00A0, 0x00A0, "a no-break space", " ", 0xA0},
    {0x00AD, 0x00AD, "a soft hyphen", "", 0xAD},
    {0x00D7, 0x00D7, "a multiplication sign", "*", 0xD7},
    {0x00F7, 0x00F7, "a division sign", "/", 0xF7},
    {0x037E, 0x037E, "a Greek question mark", ";"},
    {0x2000, 0x200A, "a typographic space", " "},
    {0x200B, 0x200B, "a zero-width space", ""},
    {0x200C, 0x200F, "an invisible mark", ""},
    {0x2010, 0x2012, "a typographic hyphen", "-"},
    {0x2013, 0x2013, "an en dash", "-", 0x96},
    {0x2014, 0x2014, "an em dash", "-", 0x97},
    {0x2018, 0x2019, "a curly quote", "'", 0x91},
    {0x201C, 0x201E, "a curly quote", "\"", 0x93},
    {0x2028, 0x2029, "a line or paragraph separator", " "},
    {0x202A, 0x202E, "an invisible mark", ""},
    {0x202F, 0x202F, "a narrow no-break space", " "},
    {0x2060, 0x2069, "an invisible mark", ""},
    {0x2212, 0x2212, "a minus sign", "-"},
    {0x2217, 0x2217, "an asterisk operator", "*"},
    {0x2260, 0x2260, "a not-equal sign", "!="},
    {0x2264, 0x2264, "a less-or-equal sign", "<="},
    {0x2265, 0x2265, "a greater-or-equal sign", ">="},
    {0x3000, 0x3000, "a full-width space", " "},
    {0x3001, 0x3001, "an ideographic comma", ","},
    {0x3002, 0x3002, "an ideographic full stop", "."},
    {0xFEFF, 0xFEFF, "a byte order mark", ""},
    {0xFF0C, 0xFF0C, "a full-width comma", ","},
    {0xFF1B, 0xFF1B, "a full-width semicolon", ";"},
});

/// The full-width forms of ASCII are in its order.
constexpr char32_t full_width_shift = 0xFEE0;

PastedCharacter describe_code_point(char32_t code, std::string_view bytes) {
  const auto named = [&](std::string_view name, std::optional<std::string> plain) {
    return PastedCharacter{0, bytes.size(), fmt::format("{} (U+{:04X})", name, std::uint32_t{code}), std::move(plain)};
  };
  for (const Lookalike& known : lookalikes) {
    if (code >= known.first && code <= known.last) return named(known.name, std::string(known.plain));
  }
  if (code <= full_width_shift + ' ' || code > full_width_shift + '~')
    return named(fmt::format("'{}'", bytes), std::nullopt);
  const std::string plain(1, static_cast<char>(code - full_width_shift));
  return named(fmt::format("a full-width '{}'", plain), plain);
}

PastedCharacter describe_byte(unsigned char byte) {
  const auto* known = std::ranges::find(lookalikes, byte, &Lookalike::windows_byte);
  if (known == lookalikes.end()) return {0, 1, fmt::format("the byte 0x{:02X}", byte)};
  return {0, 1,
          fmt::format("{} (U+{:04X}, saved as the byte 0x{:02X})", known->name, std::uint32_t{known->first}, byte),
          std::string(known->plain)};
}

PastedCharacter describe_first(std::string_view text) {
  const std::string_view start = text.substr(0, 4);
  if (utf8::find_invalid(start.begin(), start.end()) == start.begin())
    return describe_byte(static_cast<unsigned char>(text.front()));
  const auto* end = start.begin();
  const char32_t code = utf8::unchecked::next(end);
  return describe_code_point(code, {start.begin(), end});
}

}  // namespace

std::string PastedCharacter::remedy() const {
  if (!plain) return "";
  if (plain->empty()) return "delete it";
  if (plain == " ") return "write a plain space";
  return plain == "'" ? "write '" : "write '" + *plain + "'";
}

std::optional<PastedCharacter> find_pasted_character(std::string_view text, bool lookalikes_only) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) continue;
    PastedCharacter found = describe_first(text.substr(at));
    found.offset = at;
    if (!lookalikes_only || found.plain) return found;
    at += found.length - 1;
  }
  return std::nullopt;
}

void note_pasted_character(Finding& finding) {
  const auto& [file, offset, length] = finding.span;
  std::string_view words = finding.span.text();
  if (finding.rule == Rule::xml_syntax) {
    // The parser stops only near the cause.
    words = file->lines().line_text(file->lines().line_of(offset));
  } else if (finding.rule == Rule::schema) {
    // Stray text runs on across the elements behind it.
    words = words.substr(0, words.find('<', 1));
  }
  // Names of files may be in any script, and so may the rest of a line.
  const bool lookalikes_only = finding.rule == Rule::missing_file || finding.rule == Rule::xml_syntax;
  const auto found = find_pasted_character(words, lookalikes_only);
  if (!found) return;
  const auto start = static_cast<size_t>(words.data() - file->text().data());
  const Span character{file, start + found->offset, found->length};
  finding.notes.insert(
      finding.notes.begin(),
      {fmt::format("this is {}{}{}", found->name, found->plain ? "; " : "", found->remedy()), character});
  if (found->plain) finding.fix = {character, *found->plain};
}

}  // namespace shadertool
