#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace shadertool::application {

/// A uniform's path as mentions have it: `lights.color` for `lights[1].color`.
std::string without_indices(std::string_view path);

bool has_wildcard(std::string_view name);

/// Whether a name with wildcards can come to be `name`. Its pieces have to be whole words there, or `count + "s"` would
/// name every plural.
bool can_spell(std::string_view pattern, std::string_view name);

/// How likely it is that one word was meant as another.
enum class Slip : std::uint8_t {
  none,
  /// As two different names often are: `map1` and `map2`, `sizeX` and `sizeY`, or two edits apart.
  loose,
  /// One edit apart, or only in case and underscores.
  near,
  /// As only a slip of the hand makes them: swapped or doubled letters, or one edit inside a long word.
  typo,
};

Slip slip_between(std::string_view written, std::string_view meant);

/// Finds the names that are at most one edit from a word, whatever their number.
class NearNames {
 public:
  /// `name` must outlive it.
  void add(std::string_view name);
  [[nodiscard]] bool empty() const { return by_half_.empty(); }
  /// It may return a few others as well.
  [[nodiscard]] std::vector<std::string_view> near(std::string_view word) const;

 private:
  /// One edit leaves the first or the last half of a name as it was.
  std::unordered_map<size_t, std::vector<std::string_view>> by_half_;
};

}  // namespace shadertool::application
