#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "diag/finding.hpp"

/// Names for the characters that word processors, web pages and input methods leave in code.
namespace shadertool {

struct PastedCharacter {
  size_t offset = 0;
  size_t length = 0;
  /// "an en dash (U+2013)".
  std::string name;
  /// What was meant, if it passes for ASCII; empty if it does not show at all.
  std::optional<std::string> plain;

  /// "write '-'", or nothing.
  [[nodiscard]] std::string remedy() const;
};

/// The first character of `text` that is not ASCII; with `lookalikes_only`, the first that passes for ASCII.
std::optional<PastedCharacter> find_pasted_character(std::string_view text, bool lookalikes_only);

/// Adds a note at the character that is likely to be the cause, if the words at fault have one.
void note_pasted_character(Finding& finding);

}  // namespace shadertool
