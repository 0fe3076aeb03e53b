#pragma once

#include <span>

#include "host/functions.hpp"

namespace shadertool::host {

/// A value that is given to a variable, a member, a macro, a key or a named argument.
struct Assignment {
  enum class Kind : std::uint8_t {
    /// To what only its function can see.
    local,
    /// To what others may see too.
    shared,
    /// To an object's key, or to a named argument.
    key,
    /// With `+=`.
    addition,
  };

  /// The last part of what is assigned to: `tint` in `this.at.tint`, and `at[TINT]` in itself.
  std::string_view name;
  /// The token of that name.
  size_t holder = 0;
  /// Empty if it cannot be known, as for the variable of a loop.
  Stretch value;
  Kind kind{};
  /// For the variable of a loop, what it runs over.
  Stretch list;
};

/// What a name stands for at some place.
struct Meaning {
  const Parameter* parameter = nullptr;
  /// One of these gave it its value. None if that cannot be told.
  std::vector<const Assignment*> assignments;
};

/// The assignments of a file. No types are known, so members of the same name are one.
class Variables {
 public:
  /// `code` must outlive it.
  explicit Variables(const Code& code);

  /// In the order of the file.
  [[nodiscard]] const std::vector<Assignment>& all() const { return all_; }
  /// The next one to the same name, or null.
  [[nodiscard]] const Assignment* next_of(const Assignment& assignment) const;
  /// The innermost assignment whose value holds a token, within the token's own function. Null if there is none.
  [[nodiscard]] const Assignment* holding(size_t token) const;
  /// `name` is as in `Assignment`, and stands at the token `use`.
  [[nodiscard]] Meaning meaning(std::string_view name, size_t use) const;
  /// The one assignment that a name has its value from, wherever and whenever `use` is reached. Else null.
  [[nodiscard]] const Assignment* constant(std::string_view name, size_t use) const;

 private:
  struct Entry {
    size_t hash = 0;
    size_t index = 0;
  };

  [[nodiscard]] std::span<const Entry> entries(std::string_view name) const;
  /// The last assignment to the same thing in the function `scope`, before `use`.
  [[nodiscard]] const Assignment* latest(std::span<const Entry> alike, size_t scope, size_t use, bool is_member) const;
  /// For a name that neither the function `own` nor one around it settles.
  [[nodiscard]] Meaning shared_meaning(std::span<const Entry> alike, size_t own, bool is_member) const;
  /// Whether the block of an assignment is still open at `use`.
  [[nodiscard]] bool surely_precedes(const Assignment& assignment, size_t use) const;

  const Code& code_;
  Functions functions_;
  std::vector<Assignment> all_;
  /// Sorted.
  std::vector<Entry> by_name_;
};

/// The name of the variable that ends with the token `last`, as `Assignment` spells it, and the token that it starts
/// with. Empty if it is none.
std::pair<std::string_view, size_t> variable_ending_at(const Code& code, size_t last);

}  // namespace shadertool::host
