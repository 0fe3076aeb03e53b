#pragma once

#include <optional>
#include <string>
#include <vector>

#include "diag/rule.hpp"
#include "diag/source_file.hpp"

namespace shadertool {

/// The other end of a fault, or advice, which has no span.
struct Note {
  std::string message;
  Span span;
};

/// An edit that is likely to mend a fault.
struct Fix {
  Span span;
  std::string replacement;
  /// Further places that have to get the same text, such as a closing tag.
  std::vector<Span> twins;
};

/// One fault in the user's input. The message is one lower-case clause.
struct Finding {
  Rule rule{};
  std::string message;
  Span span;
  std::vector<Note> notes;
  /// The entries that the fault affects, as indices into the run's list of shaders.
  std::vector<size_t> shaders;
  /// Where one fault may be worded differently for each program, the part of the message that stays the same.
  std::string gist;
  std::optional<Fix> fix;
  /// Whether the run takes this warning for an error.
  bool is_denied = false;

  [[nodiscard]] Severity severity() const { return is_denied ? Severity::error : info(rule).severity; }

  /// Sets the fix, if the finding's place has the word `wrong`. Text that a macro or an entity stands for does not.
  void offer(std::string_view wrong, std::string right);
  /// The same, and ends the message in "; did you mean ...?".
  void suggest(std::string_view wrong, const std::optional<std::string>& right);
};

using Findings = std::vector<Finding>;

/// Equal for two findings that tell the same fault.
std::string fault_key(const Finding& finding);

bool any_error(const Findings& findings);
size_t count_severity(const Findings& findings, Severity severity);

}  // namespace shadertool
