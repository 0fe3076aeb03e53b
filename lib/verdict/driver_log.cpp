#include "verdict/driver_log.hpp"

#include <optional>

#include "base/text.hpp"

namespace shadertool {
namespace {

/// Reads from the front of a line. A step that does not match consumes nothing.
struct Cursor {
  std::string_view rest;

  bool skip(std::string_view prefix) {
    if (!rest.starts_with(prefix)) return false;
    rest.remove_prefix(prefix.size());
    return true;
  }

  bool number(size_t& value) {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    const auto parsed = parse_number<std::uint32_t>(digits);
    if (parsed) value = *parsed;
    return parsed && skip(digits);
  }
};

/// The cursor behind the position, or `start` if there is none.
Cursor read_position(const Cursor start, LogEntry& entry) {
  size_t source = 0;
  size_t line = 0;
  size_t column = 0;
  Cursor at = start;
  at.number(source);
  if (at.skip(":") && at.number(line)) {
    if (at.skip("(") && !(at.number(column) && at.skip(")"))) return start;
  } else if (!(at.skip("(") && at.number(line) && at.skip(") "))) {
    return start;
  }
  if (!at.skip(": ")) return start;
  entry.line = line;
  entry.column = column;
  return at;
}

LogEntry::Kind kind_of(std::string_view text) {
  using enum LogEntry::Kind;
  if (contains(text, "unexpected end of file")) return empty_unit;
  if (contains(text, "syntax error")) return syntax;
  if (text.starts_with("no matching function")) return no_overload;
  if (contains(text, "extension") && (contains(text, "unsupported") || contains(text, "not supported")))
    return unsupported_extension;
  return contains(text, "function '") ? about_a_function : other;
}

std::optional<LogEntry> parse_line(std::string_view line) {
  LogEntry entry;
  Cursor at = read_position({line}, entry);
  at.skip("preprocessor ");
  at.skip("fatal ");
  entry.is_error = at.skip("error") || at.skip("ERROR");
  if (!entry.is_error && !at.skip("warning") && !at.skip("WARNING")) return std::nullopt;
  size_t code = 0;
  if (at.skip(" C")) at.number(code);
  if (!at.skip(": ")) return std::nullopt;
  if (entry.line == 0) at = read_position(at, entry);
  // Mesa lists the candidates of a failed call as errors of their own, indented.
  if (at.rest.starts_with("  ") || trim(at.rest).empty()) return std::nullopt;
  entry.text = replace_all(replace_all(trim(at.rest), "`", "'"), "\"", "'");
  if (entry.text.ends_with('.')) entry.text.pop_back();
  entry.kind = kind_of(entry.text);
  return entry;
}

}  // namespace

std::string_view LogEntry::subject() const {
  const auto parts = split(text, '\'');
  return parts.size() < 3 ? "" : parts[1].substr(0, parts[1].find('('));
}

std::string_view LogEntry::arguments() const {
  const size_t open = std::min(text.find('('), text.size());
  const std::string_view list = std::string_view(text).substr(open, text.find(')', open) + 1 - open);
  return list.ends_with(')') && !contains(list, "error") ? list : "";
}

std::vector<LogEntry> parse_driver_log(std::string_view log) {
  std::vector<LogEntry> entries;
  for (const std::string_view line : split(log, '\n')) {
    if (auto entry = parse_line(line)) entries.push_back(std::move(*entry));
  }
  return entries;
}

}  // namespace shadertool
