#include "base/format.hpp"
#include "base/text.hpp"
#include "report/change_formats.hpp"
#include "report/change_words.hpp"
#include "report/painter.hpp"

namespace shadertool::report {
namespace {

std::string change_line(const changes::Change& change, const Painter& paint) {
  const char sign = sign_of(change);
  const std::string detail = detail_of(change, "->");
  const std::string head =
      fmt::format("{} {}{}{}", sign, subject_of(change), change.name.empty() ? "" : " ", change.name);
  return fmt::format("  {}{}{}\n",
                     paint(sign == '+'   ? green
                           : sign == '-' ? red
                                         : yellow,
                           printable(head)),
                     detail.empty() ? "" : ": ", printable(detail));
}

std::string group_text(const ChangeGroup& group, const Painter& paint) {
  std::string text = fmt::format("{}: {}", paint(bold, printable(listed(group.names, "and"))), group.status());
  if (const auto programs = group.programs(); !programs.empty())
    text += printable(fmt::format(" ({})", some_of(programs)));
  if (!group.first->files.empty()) text += printable(", by " + listed(group.first->files, "and"));
  text += "\n";
  for (const changes::Change& change : group.first->changes) text += change_line(change, paint);
  return text;
}

std::string picture_lines(const changes::Comparison& comparison) {
  std::string text;
  for (const changes::ShaderChange& shader : comparison.shaders) {
    for (const changes::PicturePair& pair : shader.pictures) {
      const std::string files = fmt::format("{} {}", pair.before, pair.after);
      text += printable(fmt::format("picture of {}: {}", title_of(shader, pair), remark_of(pair))) + "\n";
      if (!trim(files).empty()) text += fmt::format("  {}\n", printable(trim(files)));
    }
  }
  return text;
}

}  // namespace

std::string changes_text(const changes::Comparison& comparison, const Style& style) {
  const Painter paint{style.color};
  std::vector<std::string> sections;
  for (const ChangeGroup& group : group_changes(comparison)) sections.push_back(group_text(group, paint));
  sections.push_back(picture_lines(comparison));
  for (const Finding& finding : comparison.outcome.findings)
    sections.push_back(finding_text(comparison.outcome, finding, style.color));
  std::string& fixed = sections.emplace_back();
  for (const FindingRecord& record : comparison.fixed)
    fixed += fmt::format("{} {}\n", paint(green, "fixed:"),
                         printable(fmt::format("{}: {} [{}]", record.file, record.message, record.rule)));
  std::erase(sections, "");
  sections.push_back(printable(fmt::format("since {}: {}", revision_of(comparison), change_summary(comparison))) +
                     "\n");
  return fmt::to_string(fmt::join(sections, "\n"));
}

}  // namespace shadertool::report
