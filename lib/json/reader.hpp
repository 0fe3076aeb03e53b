#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace shadertool {

/// Text that is not JSON, or a value of another kind than its reader needs.
class JsonError : public std::runtime_error {
 public:
  explicit JsonError(const std::string& problem, std::optional<size_t> at = {})
      : std::runtime_error(problem), offset(at) {}

  /// Of a fault in the syntax.
  std::optional<size_t> offset;
};

/// A value of a parsed document, which it keeps alive. A member that is not there is null.
class JsonValue {
 public:
  JsonValue() = default;
  /// Throws `JsonError`.
  static JsonValue parse(std::string_view text);

  [[nodiscard]] JsonValue operator[](std::string_view member) const;
  [[nodiscard]] bool has(std::string_view member) const;
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_true() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_integer() const;

  /// These throw `JsonError` for a value of another kind.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] std::vector<JsonValue> elements() const;

 private:
  [[noreturn]] void refuse(std::string_view wanted) const;

  /// RapidJSON's. Empty for a member that is not there.
  std::shared_ptr<const void> value_;
  /// Its member's name, for messages.
  std::string name_;
};

}  // namespace shadertool
