#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diag/rule.hpp"

/// What workers say about a program. They know only its text, so they point into that and name no file.
namespace shadertool {

/// Bytes of one unit of a `ProgramText`.
struct Place {
  std::uint32_t unit = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  friend bool operator==(const Place&, const Place&) = default;
  void serialize(auto& archive) { archive(unit, offset, length); }
};

inline Place make_place(size_t unit, size_t offset, size_t length) {
  return {static_cast<std::uint32_t>(unit), static_cast<std::uint32_t>(offset), static_cast<std::uint32_t>(length)};
}

struct MessageNote {
  std::string text;
  std::optional<Place> place;

  void serialize(auto& archive) { archive(text, place); }
};

/// What later steps need to know about a message, so that none has to read its words.
enum class MessageKind : std::uint8_t {
  other,
  /// A call whose arguments fit no overload of the function at its place.
  no_overload,
  /// The text is in another language, or has a character that GLSL lacks. No other version of GLSL would take it.
  not_glsl,
  /// A name that nothing declares, which stands at its place.
  undeclared,
  /// An `#extension` behind a declaration.
  late_extension,
  /// A read of a global that nothing writes, whose name stands at its place.
  unwritten_global,
  /// An `#error`.
  error_directive,
};

/// Another word for the one at a message's place.
struct Replacement {
  std::string wrong;
  std::string right;
  /// Where the word stands instead, if not there.
  std::vector<Place> places;

  void serialize(auto& archive) { archive(wrong, right, places); }
};

/// A finding that is not yet mapped to the user's files. Without a place it points at the manifest entry.
struct Message {
  Rule rule{};
  /// What is wrong, as one lower-case clause.
  std::string text;
  std::optional<Place> place;
  std::vector<MessageNote> notes;
  MessageKind kind = MessageKind::other;
  /// A second clause, which may differ between programs that have the same fault.
  std::string advice;
  std::optional<Replacement> fix;
  /// For an error, whether it is known to be a rule of the specification rather than a habit of glslang's.
  bool is_specified = true;
  /// The version of the unit's own family that the advice names, or 0.
  int advised_version = 0;

  [[nodiscard]] bool stops_the_build() const {
    return rule == Rule::glsl_compile || rule == Rule::glsl_link || rule == Rule::limit_exceeded;
  }
  [[nodiscard]] bool is_compile_error_of(size_t unit) const {
    return rule == Rule::glsl_compile && place && place->unit == unit;
  }

  /// Advises `right`, if there is one, and makes that the fix.
  void suggest(std::string_view wrong, const std::optional<std::string>& right) {
    if (!right) return;
    advice = "did you mean '" + *right + "'?";
    fix = {std::string(wrong), *right};
  }

  void serialize(auto& archive) { archive(rule, text, place, notes, kind, advice, fix, is_specified, advised_version); }
};

using Messages = std::vector<Message>;

inline bool any_error(const Messages& messages) {
  return std::ranges::any_of(messages, [](const Message& message) { return is_error(message.rule); });
}

}  // namespace shadertool
