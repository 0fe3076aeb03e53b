#include "diag/mapped_text.hpp"

#include <algorithm>

namespace shadertool {
namespace {

/// A cycle of includes would repeat the same few notes 64 times.
constexpr size_t most_inclusion_notes = 8;

}  // namespace

Finding Origin::finding(Rule rule, std::string message) const {
  Finding result{rule, std::move(message), span};
  for (const Inclusion* step = inclusion.get(); step != nullptr && result.notes.size() < most_inclusion_notes;
       step = step->outer.get()) {
    result.notes.push_back(step->note);
  }
  return result;
}

std::vector<SourceMap::Segment>::const_iterator SourceMap::segment_at(size_t offset) const {
  const auto after = std::ranges::upper_bound(segments_, offset, {}, &Segment::start);
  return after == segments_.begin() ? after : after - 1;
}

Origin SourceMap::locate(size_t offset, size_t length) const {
  if (segments_.empty()) return {};
  const Segment& segment = *segment_at(offset);
  Origin origin = segment.origin;
  if (segment.verbatim) {
    const size_t skipped = std::min(offset - segment.start, origin.span.length);
    origin.span.offset += skipped;
    origin.span.length = std::min(length, origin.span.length - skipped);
  }
  return origin;
}

std::optional<size_t> SourceMap::offset_of(const Span& place) const {
  std::optional<size_t> at_an_end;
  for (const Segment& segment : segments_) {
    const Span& copied = segment.origin.span;
    if (!segment.verbatim || !copied.touches({place.file, place.offset})) continue;
    if (place.offset < copied.offset + copied.length) return segment.start + place.offset - copied.offset;
    at_an_end = segment.start + copied.length;
  }
  return at_an_end;
}

std::set<FilePtr> SourceMap::files() const {
  std::set<FilePtr> files;
  for (const Segment& segment : segments_) {
    if (segment.verbatim) files.insert(segment.origin.span.file);
  }
  return files;
}

void MappedText::append_verbatim(const Span& span) {
  const size_t start = text_.size();
  map_.segments_.push_back({start, {span}, true});
  text_.append(span.file->text(), span.offset, span.length);
  for (size_t at = text_.find('\r', start); at != std::string::npos; at = text_.find('\r', at + 1)) {
    if (text_[at + 1] != '\n') text_[at] = '\n';
  }
}

void MappedText::append_generated(std::string_view text, Origin origin) {
  map_.segments_.push_back({text_.size(), std::move(origin), false});
  text_ += text;
}

void MappedText::append(const MappedText& other, size_t begin, size_t end, const InclusionPtr& inclusion) {
  end = std::min(end, other.text_.size());
  if (begin >= end) return;
  const auto& segments = other.map_.segments_;
  for (auto segment = other.map_.segment_at(begin); segment != segments.end() && segment->start < end; ++segment) {
    const size_t first = std::max(segment->start, begin);
    if (segment + 1 != segments.end() && (segment + 1)->start <= first) continue;
    map_.segments_.push_back({text_.size() + first - begin, other.map_.locate(first, end - first), segment->verbatim});
    if (inclusion) map_.segments_.back().origin.inclusion = inclusion;
  }
  text_.append(other.text_, begin, end - begin);
}

void MappedText::end_line() {
  if (text_.empty()) return;
  if (!text_.ends_with('\n')) text_ += '\n';
  // A backslash at the very end of one file must not swallow the first line of the next.
  if (text_.ends_with("\\\n") || text_.ends_with("\\\r\n")) text_ += '\n';
}

}  // namespace shadertool
