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
  /// "write '-'". Empty if it does not pass for a character of ASCII.
  std::string remedy;

  /// The remedy, if any, to end a message with.
  [[nodiscard]] std::string advice() const { return remedy.empty() ? "" : "; " + remedy; }
};

/// The first character of `text` that is not ASCII; with `lookalikes_only`, the first that has a remedy.
std::optional<PastedCharacter> find_pasted_character(std::string_view text, bool lookalikes_only);

/// Adds a note at the character that is likely to be the cause, if the words at fault have one.
void note_pasted_character(Finding& finding);

}  // namespace shadertool
