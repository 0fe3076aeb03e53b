#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diag/rule.hpp"
#include "model/language.hpp"
#include "model/stage.hpp"

namespace shadertool {

/// One string as an engine hands it to `glShaderSource`. It starts with a valid `#version`.
struct Unit {
  Stage stage{};
  Language language;
  std::string text;

  void serialize(auto& archive) { archive(stage, language, text); }
};

/// A program as the compilers see it. It names no file, so equal programs share one build and one cache entry.
struct ProgramText {
  /// In pipeline order.
  std::vector<Unit> units;
  /// False for a loose file, which is only compiled.
  bool link = true;

  /// The newest language among the units.
  [[nodiscard]] Language language() const;
  [[nodiscard]] bool has_fixed_function() const;

  void serialize(auto& archive) { archive(units, link); }
};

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

/// A finding that is not yet mapped to the user's files. Without a place it points at the manifest entry.
struct Message {
  Rule rule{};
  std::string text;
  std::optional<Place> place;
  std::vector<MessageNote> notes;
  /// For a compile error, whether no other version of GLSL would accept the text either.
  bool in_every_language = false;

  [[nodiscard]] bool stops_the_build() const { return rule == Rule::glsl_compile || rule == Rule::glsl_link; }
  [[nodiscard]] bool is_compile_error_of(size_t unit) const {
    return rule == Rule::glsl_compile && place && place->unit == unit;
  }

  void serialize(auto& archive) { archive(rule, text, place, notes, in_every_language); }
};

using Messages = std::vector<Message>;

bool any_error(const Messages& messages);

}  // namespace shadertool
