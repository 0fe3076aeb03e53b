#pragma once

#include <string>

#include "outcome/outcome.hpp"

/// An outcome as bytes. The same outcome always gives the same bytes.
namespace shadertool::report {

struct Style {
  bool color = false;
  /// Whether warnings fail the run.
  bool strict = false;
};

std::string text(const Outcome& outcome, const Style& style);
std::string json(const Outcome& outcome, const Style& style);
/// JSON with `programs`, as schemas/report.schema.json describes it.
std::string uniform_report(const Outcome& outcome, const Style& style);
std::string sarif(const Outcome& outcome, const Style& style);
/// Workflow commands, which GitHub Actions shows as annotations.
std::string github(const Outcome& outcome, const Style& style);
std::string junit(const Outcome& outcome, const Style& style);

/// "in shader 'wall'". Empty if the finding's place already tells.
std::string affected_shaders(const Outcome& outcome, const Finding& finding);
/// One finding with its source lines, as `text` shows it.
std::string finding_text(const Outcome& outcome, const Finding& finding, bool color);
/// One line, without its end.
std::string summary(const Outcome& outcome, const Style& style);
/// The summary, after lines that name all the programs with one opinion where it names only some.
std::string closing_lines(const Outcome& outcome, const Style& style);
/// The message and, a line each, its notes.
std::string message_with_notes(const Finding& finding);

std::string_view tool_version();

}  // namespace shadertool::report
