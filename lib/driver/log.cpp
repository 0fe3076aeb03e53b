#include "driver/log.hpp"

#include <optional>

#include "diag/text.hpp"

namespace shadertool::driver {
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
  return entry;
}

}  // namespace

std::string_view LogEntry::subject() const {
  const auto parts = split(text, '\'');
  return parts.size() < 3 ? "" : parts[1].substr(0, parts[1].find('('));
}

std::vector<LogEntry> parse_log(std::string_view log) {
  std::vector<LogEntry> entries;
  for (const std::string_view line : split(log, '\n')) {
    if (auto entry = parse_line(line)) entries.push_back(std::move(*entry));
  }
  return entries;
}

}  // namespace shadertool::driver
