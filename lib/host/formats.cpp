#include "host/formats.hpp"

#include "base/text.hpp"

namespace shadertool::host {

Format format_of(const Code& code, size_t token) {
  const size_t next = code[token - 1] == "(" && code[token + 1] == ")" && code.callee(token - 1) == Code::nowhere
                          ? token + 2
                          : token + 1;
  const bool is_python = code.syntax().has(indented_blocks);
  if (code[next] == "%" && is_python) return Format::percents;
  if (code.selects_member(next) && lists_word("format formatted", code[next + 1].text))
    return is_python ? Format::fields : Format::percents;
  const size_t call = code.opener(token);
  const lex::Token& callee = code[code[call] == "(" ? code.callee(call) : Code::nowhere];
  if (call + 1 != token && code[call + 1] != "Locale") return Format::none;
  if (callee == "Format" || (callee == "format" && code[call - 1] == "!")) return Format::fields;
  return (callee == "format" && !is_python) || callee == "Sprintf" ? Format::percents : Format::none;
}

std::string_view find_percent_field(std::string_view text) {
  constexpr size_t longest_field = 48;
  for (size_t at = text.find('%'); at != std::string_view::npos; at = text.find('%', at + 2)) {
    const std::string_view field = text.substr(at, longest_field);
    const size_t flags = field.starts_with("%(") ? field.find(')') : 0;
    const size_t letter =
        flags == std::string_view::npos ? flags : field.find_first_not_of("0123456789.-+#$lzh", flags + 1);
    if (letter != std::string_view::npos && contains("diuxsfgev@", field.substr(letter, 1)))
      return field.substr(0, letter + 1);
  }
  return "";
}

}  // namespace shadertool::host
