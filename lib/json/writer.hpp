#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "diag/source_file.hpp"

namespace shadertool {

/// Writes JSON as it goes, since a tree of a large report would take many times the memory of its text. The text is
/// indented, has bytes that are not UTF-8 replaced, and is ASCII, so that no control character reaches a terminal.
class JsonWriter {
 public:
  using Fill = std::function<void()>;

  /// One object, and a line end.
  static std::string document(const std::function<void(JsonWriter&)>& fill);

  /// The same on one line, without a line end.
  static std::string line(const std::function<void(JsonWriter&)>& fill);

  JsonWriter(const JsonWriter&) = delete;
  JsonWriter& operator=(const JsonWriter&) = delete;
  ~JsonWriter();

  /// Starts a member of an object. One of the next group must follow.
  void key(std::string_view name);

  /// As elements of an array.
  void object(const Fill& fill);
  void array(const Fill& fill);
  void value(std::string_view text);
  void value(std::nullopt_t /*null*/);
  template <class Number>
  requires std::is_arithmetic_v<Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      boolean(number);
    } else if constexpr (std::integral<Number>) {
      integer(static_cast<std::int64_t>(number));
    } else {
      real(number);
    }
  }
  template <class Value>
  void value(const std::optional<Value>& maybe) {
    maybe ? value(*maybe) : value(std::nullopt);
  }

  /// As members of an object.
  void object(std::string_view name, const Fill& fill);
  void array(std::string_view name, const Fill& fill);
  template <class Value>
  void field(std::string_view name, const Value& content) {
    key(name);
    value(content);
  }
  template <class Range>
  void list(std::string_view name, const Range& values) {
    array(name, [&] {
      for (const auto& element : values) value(element);
    });
  }
  /// `file`, `line` and `column`.
  void place(const Span& span);

 private:
  struct Output;

  explicit JsonWriter(unsigned indent);
  std::string finish(const std::function<void(JsonWriter&)>& fill);
  void boolean(bool truth);
  void integer(std::int64_t number);
  void real(double number);

  std::unique_ptr<Output> output_;
};

}  // namespace shadertool
