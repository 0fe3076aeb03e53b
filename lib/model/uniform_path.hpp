#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/interface.hpp"

namespace shadertool {

/// One step of a name such as `lights[1].color`: a member, or else an index.
struct PathStep {
  std::string member;
  /// Empty for `[]`, which stands for every element.
  std::optional<size_t> index;

  [[nodiscard]] bool is_index() const { return member.empty(); }
  friend bool operator==(const PathStep&, const PathStep&) = default;
};

/// Starts with the variable's name.
using UniformPath = std::vector<PathStep>;

/// Empty if `text` is no such name.
UniformPath parse_path(std::string_view text);
std::string spelling(const UniformPath& path);

/// The variable's name in a path.
inline std::string_view root_name(std::string_view path) { return path.substr(0, path.find_first_of("[.")); }

/// `path` without its first name and the indices that follow it, as a member of a block is spelt.
UniformPath without_root(const UniformPath& path);

/// `path` with each step that is named `before` named `after`.
std::string rename_in_path(const std::string& path, std::string_view before, std::string_view after);

/// Whether the two can name the same thing as far as the shorter one goes.
bool overlap(const UniformPath& a, const UniformPath& b);

/// What one `glUniform` call can set: a variable or member of a basic type, or an array of one.
struct Leaf {
  UniformPath path;
  const Type* type = nullptr;
  /// Empty if it is no array.
  std::optional<size_t> array_size;
};

/// Visits the leaves of a variable in order, until `visit` returns false. Steps only into what overlaps `within`.
void for_each_leaf(const std::string& name, const Type& type, const UniformPath& within,
                   const std::function<bool(const Leaf&)>& visit);

}  // namespace shadertool
