#include "diag/source_file.hpp"

#include <algorithm>

#include "diag/text.hpp"

namespace shadertool {

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{text.starts_with(utf8_bom) ? utf8_bom.size() : 0} {
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) starts_.push_back(i + 1);
  }
}

size_t LineIndex::line_of(size_t offset) const {
  return std::max<size_t>(1, static_cast<size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()));
}

size_t LineIndex::line_start(size_t line) const { return starts_[std::clamp<size_t>(line, 1, starts_.size()) - 1]; }

std::string_view LineIndex::line_text(size_t line) const {
  const std::string_view rest = text_.substr(line_start(line));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

const LineIndex& SourceFile::lines() const {
  if (!lines_) lines_ = std::make_unique<LineIndex>(text_);
  return *lines_;
}

Position SourceFile::position(size_t offset) const {
  const size_t line = lines().line_of(offset);
  const size_t start = lines().line_start(line);
  return {line, count_code_points(std::string_view(text_).substr(start, std::max(offset, start) - start)) + 1};
}

Position Span::end() const {
  Position end = begin();
  const std::string_view covered = std::string_view(file->text()).substr(std::min(offset, file->text().size()), length);
  end.column += std::max<size_t>(1, count_code_points(covered.substr(0, covered.find_first_of("\r\n"))));
  return end;
}

}  // namespace shadertool
