#include "render/inputs/obj_text.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "diag/source_file.hpp"
#include "render/failure.hpp"

namespace shadertool::render {
namespace {

/// `1/0/0` becomes `1`, and `1/0/3` becomes `1//3`.
std::string without_absent_indices(std::string_view corner) {
  std::string plain;
  for (const std::string_view index : split(corner, '/'))
    plain.append(index == "0" && !plain.empty() ? "" : index) += '/';
  return plain.substr(0, plain.find_last_not_of('/') + 1);
}

void check_number(std::string_view word, size_t line) {
  if (parse_number<double>(word.substr(word.starts_with('+') ? 1 : 0))) return;
  throw Failure(fmt::format("'{}' on line {} of the mesh is not a number{}", word, line,
                            contains(word, ",") ? "; write decimals with a point" : ""));
}

}  // namespace

std::string plain_obj_text(std::string_view text) {
  const LineIndex lines(text);
  std::string plain;
  std::string_view keyword;
  size_t lines_ended = 0;
  for (size_t number = 1; number <= lines.line_count(); ++number) {
    std::string_view line = lines.line_text(number);
    line = trim(line.substr(0, line.find('#')));
    const bool goes_on = line.ends_with('\\');
    for (const std::string_view word : split_words(line.substr(0, line.size() - (goes_on ? 1 : 0)))) {
      if (lists_word("v vn vt", keyword)) check_number(word, number);
      plain.append(keyword == "f" ? without_absent_indices(word) : std::string(word)) += ' ';
      if (keyword.empty()) keyword = word;
    }
    // A group or a material may be named after a Windows folder.
    if (goes_on && lists_word("v vn vt f l p", keyword)) continue;
    plain.append(number - lines_ended, '\n');
    lines_ended = number;
    keyword = "";
  }
  return plain;
}

}  // namespace shadertool::render
