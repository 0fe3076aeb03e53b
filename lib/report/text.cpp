
#include <map>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "report/formats.hpp"
#include "report/opinions.hpp"
#include "report/painter.hpp"

namespace shadertool::report {
namespace {

/// A longer source line is cut to a window around the caret, in bytes.
constexpr size_t widest_line = 160;
/// A line with a NUL in this many bytes is no text to show.
constexpr size_t binary_sample = 4096;

std::string place_text(const Span& span) {
  const Position position = span.begin();
  return fmt::format("{}:{}:{}", printable(span.file->path()), position.line, position.column);
}

/// Blanks as wide as `text`, with its tabs kept so that the caret lines up at any tab width.
std::string blanks_for(std::string_view text) {
  std::string blanks;
  for (const std::string_view part : split(text, '\t')) blanks.append(count_code_points(part), ' ').push_back('\t');
  blanks.pop_back();
  return blanks;
}

std::string excerpt(const Span& span, std::string_view caret_color, const Painter& paint) {
  const LineIndex& lines = span.file->lines();
  const size_t number = lines.line_of(span.offset);
  const std::string_view line = lines.line_text(number);
  if (line.empty() || line.substr(0, binary_sample).find('\0') != std::string_view::npos) return "";
  const size_t caret = std::min(span.offset - std::min(span.offset, lines.line_start(number)), line.size());
  const size_t first = line.size() > widest_line && caret > widest_line / 2 ? caret - widest_line / 2 : 0;
  const std::string before = (first > 0 ? "..." : "") + printable(line.substr(first, caret - first));
  const std::string_view rest = line.substr(caret, first + widest_line - caret);
  const size_t width = std::max<size_t>(1, count_code_points(rest.substr(0, span.length)));
  const std::string gutter = fmt::format("{:5} |", number);
  return fmt::format("{} {}{}{}\n{} {}{}\n", paint(faint, gutter), before, printable(rest),
                     caret + rest.size() < line.size() ? "..." : "",
                     paint(faint, fmt::format("{:>{}}", "|", gutter.size())), blanks_for(before),
                     paint(caret_color, "^" + std::string(width - 1, '~')));
}

/// The names of the shaders that have a program with one opinion, by that compiler and the other's reason.
std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> names_by_reason(
    const Outcome& outcome) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::string>> groups;
  for (const SoleOpinion& opinion : sole_opinions(outcome)) {
    std::vector<std::string>& names = groups[{opinion.compiler(), opinion.reason}];
    const std::string name = fmt::format("'{}'", outcome.shaders[opinion.shader].entry.name.value);
    if (names.empty() || names.back() != name) names.push_back(name);
  }
  return groups;
}

std::string one_opinion_remarks(const Outcome& outcome) {
  std::string text;
  for (const auto& [cause, names] : names_by_reason(outcome)) {
    const bool is_all = !outcome.driver && names.size() > most_items_listed;
    text += fmt::format("; only {} checked {} ({})", cause.first, is_all ? "them" : some_of(names), cause.second);
  }
  return printable(text);
}

std::string baseline_remarks(const BaselineUse& use) {
  const auto quoted = [](std::vector<std::string> names) {
    sort_distinct(names);
    for (std::string& name : names) name = fmt::format("'{}'", name);
    return some_of(std::move(names));
  };
  std::string text = use.hidden > 0 ? "; the baseline hides " + counted(use.hidden, "finding") : "";
  if (!use.unchecked.empty()) text += fmt::format(", and its errors keep {} from a full check", quoted(use.unchecked));
  std::vector<std::string> files(use.stale.size());
  std::ranges::transform(use.stale, files.begin(), &FindingRecord::file);
  if (!files.empty()) {
    text +=
        fmt::format("; {} stale, in {} (see --update-baseline)",
                    files.size() == 1 ? "1 baseline entry is" : fmt::format("{} baseline entries are", files.size()),
                    quoted(files));
  }
  return printable(text);
}

/// Errors first, and then the commonest. Nothing for a few findings, which are seen at a glance.
std::string counts_by_rule(const Findings& findings, const Painter& paint) {
  constexpr size_t fewest_findings = 10;
  if (findings.size() < fewest_findings) return "";
  std::map<std::pair<Severity, Rule>, size_t> counts;
  for (const Finding& finding : findings) ++counts[{finding.severity(), finding.rule}];
  std::vector<std::pair<std::pair<Severity, Rule>, size_t>> rows(counts.begin(), counts.end());
  std::ranges::sort(rows, {}, [&](const auto& row) {
    return std::tuple(row.first.first, findings.size() - row.second, row.first.second);
  });
  std::string text;
  for (const auto& [kind, count] : rows) {
    text += fmt::format("{:6} {} {}\n", count,
                        paint(kind.first == Severity::error ? red : yellow, fmt::format("{:<7}", name(kind.first))),
                        info(kind.second).name);
  }
  return text + "\n";
}

}  // namespace

std::string affected_shaders(const Outcome& outcome, const Finding& finding) {
  std::vector<std::string> names;
  for (const size_t index : finding.shaders) {
    const Shader& shader = outcome.shaders[index];
    if (!shader.is_loose()) names.push_back(fmt::format("'{}'", shader.entry.name.value));
  }
  if (names.empty() || (names.size() == 1 && outcome.shaders.size() == 1)) return "";
  const Span& entry = outcome.shaders[finding.shaders.front()].entry.name.span;
  const bool points_at_entry =
      std::ranges::any_of(finding.notes, [&](const Note& note) { return note.span.file == entry.file; });
  if (names.size() == 1 && (finding.span.file == entry.file || points_at_entry)) return "";
  return fmt::format("in shader{} {}", names.size() > 1 ? "s" : "", some_of(names));
}

std::string finding_text(const Outcome& outcome, const Finding& finding, bool color) {
  const Painter paint{color};
  const RuleInfo& rule = info(finding.rule);
  const std::string_view tone = finding.severity() == Severity::error ? red : yellow;
  std::string text =
      fmt::format("{} {} {} {}\n{}", paint(bold, place_text(finding.span) + ":"),
                  paint(tone, fmt::format("{}:", name(finding.severity()))), paint(bold, printable(finding.message)),
                  paint(faint, fmt::format("[{}]", rule.name)), excerpt(finding.span, tone, paint));
  std::vector<Note> notes = finding.notes;
  if (std::string names = affected_shaders(outcome, finding); !names.empty()) notes.push_back({std::move(names)});
  for (const Note& note : notes) {
    if (note.span.file) {
      text += fmt::format("{} {} {}\n{}", paint(bold, place_text(note.span) + ":"), paint(cyan, "note:"),
                          printable(note.message), excerpt(note.span, cyan, paint));
    } else {
      text += fmt::format("      {} {} {}\n", paint(faint, "="), paint(cyan, "note:"), printable(note.message));
    }
  }
  return text;
}

std::string message_with_notes(const Finding& finding) {
  std::string text = printable(finding.message);
  for (const Note& note : finding.notes) {
    text += fmt::format("\n{}note: {}", note.span.file ? place_text(note.span) + ": " : "", printable(note.message));
  }
  return text;
}

std::string summary(const Outcome& outcome, const Style& style) {
  size_t programs = 0;
  size_t loose = 0;
  for (const Shader& shader : outcome.shaders) {
    programs += shader.programs.size();
    loose += shader.is_loose() ? 1U : 0U;
  }
  std::vector<std::string> problems;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    if (const size_t count = count_severity(outcome.findings, severity))
      problems.push_back(counted(count, name(severity)));
  }
  std::string checked =
      counted(outcome.shaders.size(), loose > 0 && loose == outcome.shaders.size() ? "file" : "shader");
  if (programs > outcome.shaders.size()) checked += fmt::format(" ({} programs)", programs);
  std::string text = Painter{style.color}(outcome.passes(style.strict) ? problems.empty() ? green : yellow : red,
                                          problems.empty() ? "no problems" : listed(problems, "and"));
  if (!outcome.shaders.empty() || problems.empty()) text += " in " + checked;
  if (outcome.thumbnails) text += fmt::format("; drew {}", counted(outcome.thumbnails->size(), "picture"));
  if (outcome.translations) text += fmt::format("; wrote {}", counted(outcome.translations->size(), "file"));
  const bool are_listed = std::ranges::count(outcome.findings, Rule::unbuilt_branch, &Finding::rule) > 0;
  if (const size_t count = outcome.unbuilt_branches; count > 0 && !are_listed)
    text += fmt::format("; no program compiles {} (see --branches)",
                        count == 1 ? "1 branch" : fmt::format("{} branches", count));
  if (outcome.baseline) text += baseline_remarks(*outcome.baseline);
  return text + one_opinion_remarks(outcome);
}

std::string closing_lines(const Outcome& outcome, const Style& style) {
  std::string text;
  for (const auto& [cause, names] : names_by_reason(outcome)) {
    if (outcome.driver && names.size() > most_items_listed)
      text += printable(fmt::format("note: only {} checked {} ({})", cause.first, listed(names, "and"), cause.second)) +
              "\n\n";
  }
  return text + summary(outcome, style) + "\n";
}

std::string text(const Outcome& outcome, const Style& style) {
  std::string all;
  for (const Finding& finding : outcome.findings) all += finding_text(outcome, finding, style.color) + "\n";
  return all + counts_by_rule(outcome.findings, {style.color}) + closing_lines(outcome, style);
}

std::string_view tool_version() { return SHADERTOOL_VERSION; }

}  // namespace shadertool::report
