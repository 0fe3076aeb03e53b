#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace shadertool::render {

/// An identifier, read for what it suggests.
class Name {
 public:
  explicit Name(std::string_view name);

  /// Whether it has one of the space-separated parts. A part of up to three letters must be a whole word.
  [[nodiscard]] bool says(std::string_view parts) const;
  [[nodiscard]] bool has_word(std::string_view words) const;
  [[nodiscard]] bool is_member() const;
  [[nodiscard]] bool has_number() const { return number_.has_value(); }
  /// The first number in it, or 0.
  [[nodiscard]] size_t number() const { return number_.value_or(0); }

 private:
  std::string text_;
  std::vector<std::string> words_;
  std::optional<size_t> number_;
};

}  // namespace shadertool::render
