#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool {

/// Edits between two words, where swapping neighbors is one edit.
size_t edit_distance(std::string_view a, std::string_view b);

/// Without case and underscores, which are the commonest slips.
std::string folded_name(std::string_view name);

/// The candidate that `name` is most likely a slip for, if any is near enough. The earliest wins a tie.
std::optional<std::string> closest(std::string_view name, const std::vector<std::string>& candidates);

/// "; did you mean 'x'?" to end a message with, or nothing.
std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates);

/// For many look-ups among many candidates. A slip leaves either the start or the end of a name as it was, so it
/// compares only those that share most of one or the other.
class Suggester {
 public:
  explicit Suggester(std::vector<std::string> candidates);

  [[nodiscard]] std::optional<std::string> closest(std::string_view name) const;

 private:
  /// Sorted, each with the index of its candidate.
  using Keys = std::vector<std::pair<std::string, size_t>>;

  std::vector<std::string> candidates_;
  Keys by_start_;
  Keys by_end_;
};

}  // namespace shadertool
