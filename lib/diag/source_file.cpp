#include "diag/source_file.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"

namespace shadertool {

LineIndex::LineIndex(std::string_view text) : text_(text), starts_{text.starts_with(utf8_bom) ? utf8_bom.size() : 0} {
  if (!contains(text, "\r")) {
    for (size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n', end + 1))
      starts_.push_back(end + 1);
    return;
  }
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) starts_.push_back(i + 1);
  }
}

size_t LineIndex::line_of(size_t offset) const {
  return std::max<size_t>(1, static_cast<size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()));
}

size_t LineIndex::line_start(size_t line) const { return starts_[std::clamp<size_t>(line, 1, starts_.size()) - 1]; }

std::string_view LineIndex::line_text(size_t line) const {
  const size_t start = line_start(line);
  const size_t next = std::max<size_t>(line, 1);
  std::string_view text = text_.substr(start, next < starts_.size() ? starts_[next] - start : std::string_view::npos);
  while (text.ends_with('\n') || text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

size_t LineIndex::code_points(size_t start, size_t offset) const {
  constexpr size_t stride = 512;
  size_t from = start;
  size_t count = 0;
  if (const auto after = counted_.upper_bound(offset); after != counted_.begin() && std::prev(after)->first > start)
    std::tie(from, count) = *std::prev(after);
  for (size_t mark = from + stride; mark <= offset; ++mark) {
    // No character runs on behind a byte of ASCII, so counts add up there.
    if (static_cast<unsigned char>(text_[mark - 1]) >= 0x80) continue;
    counted_[mark] = count += count_code_points(text_.substr(from, mark - from));
    from = mark;
    mark += stride;
  }
  return count + count_code_points(text_.substr(from, offset - from));
}

Position LineIndex::position(size_t offset) const {
  const size_t line = line_of(offset);
  const size_t start = line_start(line);
  return {line, code_points(start, std::clamp(offset, start, text_.size())) + 1};
}

const LineIndex& SourceFile::lines() const {
  if (!lines_) lines_ = std::make_unique<LineIndex>(text_);
  return *lines_;
}

std::optional<Span> Span::find_word(std::string_view word) const {
  const std::string_view all = file && !word.empty() ? text() : "";
  for (size_t at = all.find(word); at < all.size(); at = all.find(word, at + 1)) {
    const size_t after = at + word.size();
    if ((at == 0 || !is_word_part(all[at - 1])) && (after == all.size() || !is_word_part(all[after])))
      return Span{file, offset + at, word.size()};
  }
  return std::nullopt;
}

std::string file_and_line(const Span& span) { return span.file->path() + ":" + std::to_string(span.begin().line); }

Position Span::end() const {
  Position end = begin();
  const std::string_view covered = text();
  end.column += std::max<size_t>(1, count_code_points(covered.substr(0, covered.find_first_of("\r\n"))));
  return end;
}

}  // namespace shadertool
