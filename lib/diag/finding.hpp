#pragma once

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
};

using Findings = std::vector<Finding>;

/// Equal for two findings that tell the same fault.
std::string fault_key(const Finding& finding);

bool any_error(const Findings& findings);
size_t count_severity(const Findings& findings, Severity severity);

/// Moves `more` to the end of `items`.
template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace shadertool
