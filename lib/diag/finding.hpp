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
};

using Findings = std::vector<Finding>;

/// Equal for two findings that tell the same fault.
std::string fault_key(const Finding& finding);

/// Joins the findings that tell the same fault, and orders the result by file and place.
Findings merge_findings(Findings findings);

bool any_error(const Findings& findings);
size_t count_severity(const Findings& findings, Severity severity);

/// Moves `more` to the end of `items`.
template <class Item>
void append(std::vector<Item>& items, std::vector<Item> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace shadertool
