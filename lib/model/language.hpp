#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/stage.hpp"

namespace shadertool {

enum class Profile : std::uint8_t { unstated, core, compatibility, es };

/// A version of GLSL, as a `#version` line states it.
struct Language {
  int version = 110;
  Profile profile = Profile::unstated;

  static constexpr int never = 1000;

  [[nodiscard]] bool is_es() const { return profile == Profile::es; }
  [[nodiscard]] bool at_least(int desktop, int es) const { return version >= (is_es() ? es : desktop); }
  [[nodiscard]] bool has_fixed_function() const {
    return !is_es() && (version <= 130 || profile == Profile::compatibility);
  }
  /// What follows `#version`: "120", "300 es".
  [[nodiscard]] std::string directive() const;
  /// For messages: "GLSL 1.20", "GLSL ES 3.00".
  [[nodiscard]] std::string title() const;

  friend bool operator==(const Language&, const Language&) = default;
  void serialize(auto& archive) { archive(version, profile); }
};

inline constexpr Language glsl_110{110, Profile::unstated};
inline constexpr Language essl_100{100, Profile::es};

/// Reads what follows `#version`. Empty if there is no such language.
std::optional<Language> parse_language(std::string_view directive);

/// The oldest language of the same family that has `stage`, counting those that have it as an extension.
Language oldest_with(Stage stage, bool es);

}  // namespace shadertool
