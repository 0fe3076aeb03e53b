#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "diag/finding.hpp"

namespace shadertool {

/// How text got into a unit: an `#include`, or something that the manifest or the engine adds.
struct Inclusion {
  Note note;
  std::shared_ptr<const Inclusion> outer;
};

using InclusionPtr = std::shared_ptr<const Inclusion>;

struct Origin {
  Span span;
  InclusionPtr inclusion;

  /// A finding here, with a note for each inclusion that led here.
  [[nodiscard]] Finding finding(Rule rule, std::string message) const;
};

/// Leads from assembled text back to the user's files.
class SourceMap {
 public:
  [[nodiscard]] Origin locate(size_t offset, size_t length) const;
  /// The other way: where the text has the start of `place`, in a file of that path. Empty if it has no copy of it.
  [[nodiscard]] std::optional<size_t> offset_of(const Span& place) const;
  /// Those that some of the text comes from.
  [[nodiscard]] std::set<FilePtr> files() const;

 private:
  friend class MappedText;

  struct Segment {
    size_t start = 0;
    Origin origin;
    /// Whether it is a copy of the origin's bytes. If not, all of it stands for the origin's whole span.
    bool verbatim = false;
  };

  [[nodiscard]] std::vector<Segment>::const_iterator segment_at(size_t offset) const;

  std::vector<Segment> segments_;
};

/// Text that remembers where each of its bytes came from.
class MappedText {
 public:
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const SourceMap& map() const { return map_; }

  /// Appends bytes of a file. A lone CR becomes LF, since compilers disagree on how to count it.
  void append_verbatim(const Span& span);
  void append_generated(std::string_view text, Origin origin);
  /// `inclusion` says how the part gets here, if it is included.
  void append(const MappedText& other, size_t begin = 0, size_t end = std::string::npos,
              const InclusionPtr& inclusion = nullptr);
  /// Makes sure that what comes next starts a line of its own.
  void end_line();

  /// Gives up the text and the map.
  std::pair<std::string, SourceMap> take() && { return {std::move(text_), std::move(map_)}; }

 private:
  std::string text_;
  SourceMap map_;
};

}  // namespace shadertool
