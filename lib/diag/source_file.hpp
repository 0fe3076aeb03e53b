#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool {

/// Both count from 1; columns count code points.
struct Position {
  size_t line = 1;
  size_t column = 1;
};

/// Finds lines in a text that outlives it. LF, CRLF and a lone CR each end a line.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text);

  [[nodiscard]] size_t line_count() const { return starts_.size(); }
  [[nodiscard]] size_t line_of(size_t offset) const;
  /// A line number out of range stands for the nearest line.
  [[nodiscard]] size_t line_start(size_t line) const;
  /// Without the line's end.
  [[nodiscard]] std::string_view line_text(size_t line) const;
  [[nodiscard]] Position position(size_t offset) const;

 private:
  /// Of the line that starts at `start`, as far as `offset`.
  [[nodiscard]] size_t code_points(size_t start, size_t offset) const;

  std::string_view text_;
  std::vector<size_t> starts_;
  /// For offsets within long lines, the code points of the line before them. Minified files have only one line.
  mutable std::map<size_t, size_t> counted_;
};

/// A user's file, under the path that findings show.
class SourceFile {
 public:
  SourceFile(std::string path, std::string text) : path_(std::move(path)), text_(std::move(text)) {}

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  /// Built on first use, since most files never get a finding.
  [[nodiscard]] const LineIndex& lines() const;
  [[nodiscard]] Position position(size_t offset) const { return lines().position(offset); }

 private:
  std::string path_;
  std::string text_;
  mutable std::unique_ptr<LineIndex> lines_;
};

using FilePtr = std::shared_ptr<const SourceFile>;

/// Bytes of a file. Without a file it stands for something that has no place, such as a command-line option.
struct Span {
  FilePtr file;
  size_t offset = 0;
  size_t length = 0;

  [[nodiscard]] std::string_view text() const {
    return std::string_view(file->text()).substr(std::min(offset, file->text().size()), length);
  }
  [[nodiscard]] Position begin() const { return file->position(offset); }
  /// One past the last column. A span that runs over several lines ends with its first.
  [[nodiscard]] Position end() const;
  /// The first part that spells `word`, and is not part of a longer name.
  [[nodiscard]] std::optional<Span> find_word(std::string_view word) const;
  /// Whether `at` lies in it, or at its end, in a file of that path.
  [[nodiscard]] bool touches(const Span& at) const {
    return file && file->path() == at.file->path() && at.offset + at.length >= offset && at.offset <= offset + length;
  }
};

/// "water.frag:12".
std::string file_and_line(const Span& span);

template <class Value>
struct Located {
  Value value{};
  Span span;
};

inline constexpr std::string_view utf8_bom = "\xEF\xBB\xBF";

}  // namespace shadertool
