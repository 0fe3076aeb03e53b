#pragma once

#include <memory>
#include <string>
#include <vector>

#include "diag/finding.hpp"

namespace shadertool {

/// How text got into a unit: an `#include`, or something that the manifest or the engine adds.
struct Provenance {
  Note note;
  std::shared_ptr<const Provenance> outer;
};

using ProvenancePtr = std::shared_ptr<const Provenance>;

struct Origin {
  Span span;
  ProvenancePtr provenance;

  /// A finding here, with a note for each step of the provenance.
  [[nodiscard]] Finding finding(Rule rule, std::string message) const;
};

/// Leads from assembled text back to the user's files.
class SourceMap {
 public:
  [[nodiscard]] Origin locate(size_t offset, size_t length) const;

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
  void append_verbatim(const Span& span, const ProvenancePtr& provenance = nullptr);
  void append_generated(std::string_view text, Origin origin);
  void append(const MappedText& other, size_t begin = 0, size_t end = std::string::npos);
  /// Makes sure that what comes next starts a line of its own.
  void end_line();

  /// Gives up the text and the map.
  std::pair<std::string, SourceMap> take() && { return {std::move(text_), std::move(map_)}; }

 private:
  std::string text_;
  SourceMap map_;
};

}  // namespace shadertool
