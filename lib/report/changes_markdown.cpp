#include <utility>

#include "base/format.hpp"
#include "base/text.hpp"
#include "report/change_formats.hpp"
#include "report/change_words.hpp"

namespace shadertool::report {
namespace {

/// GitHub takes 65,536 characters in a comment.
constexpr size_t most_markdown_bytes = 60000;
constexpr size_t most_names_in_heading = 12;

/// Within code, no name can become a link, a mention or HTML. A table ends its cells at a bar even there.
std::string code_cell(std::string_view text) {
  return text.empty() ? "" : replace_all(markdown_code(text), "|", "\\|");
}

std::string code_list(const std::vector<std::string>& names) {
  std::vector<std::string> shown(std::min(names.size(), most_names_in_heading));
  std::transform(names.begin(), names.begin() + std::ssize(shown), shown.begin(), markdown_code);
  if (shown.size() < names.size()) shown.push_back(fmt::format("{} more", names.size() - shown.size()));
  return listed(shown, "and");
}

/// Takes pieces for as long as they fit.
class Comment {
 public:
  void add(std::string_view piece) {
    is_cut_ |= text_.size() + piece.size() > most_markdown_bytes;
    if (!is_cut_) text_ += piece;
  }

  std::string finish() && {
    return text_ + (is_cut_ ? "\nThe rest is too long for a comment. The text and JSON formats have all.\n" : "");
  }

 private:
  std::string text_;
  bool is_cut_ = false;
};

void add_findings(const changes::Comparison& comparison, Comment& comment) {
  if (!comparison.outcome.findings.empty())
    comment.add("\n### New findings\n\n| | Where | What | Rule |\n|---|---|---|---|\n");
  for (const Finding& finding : comparison.outcome.findings) {
    comment.add(fmt::format("| {} | {} | {} | {} |\n", name(finding.severity()), code_cell(file_and_line(finding.span)),
                            code_cell(finding.message), info(finding.rule).name));
  }
}

void add_group(const ChangeGroup& group, Comment& comment) {
  const std::vector<std::string>& files = group.first->files;
  const std::vector<std::string> programs = group.programs();
  comment.add(fmt::format("\n### {}\n\n{}{}{}.\n", code_list(group.names), group.status(),
                          programs.empty() ? "" : " (" + code_list(programs) + ")",
                          files.empty() ? "" : ", by " + code_list(files)));
  if (!group.first->changes.empty()) comment.add("\n| | What | Name | How |\n|---|---|---|---|\n");
  for (const changes::Change& change : group.first->changes) {
    comment.add(fmt::format("| {} | {} | {} | {} |\n", sign_of(change), subject_of(change), code_cell(change.name),
                            code_cell(detail_of(change, "\u2192"))));
  }
}

void add_pictures(const changes::Comparison& comparison, Comment& comment) {
  const auto image = [](std::string_view word, const std::string& path) {
    return path.empty() ? "" : fmt::format("![{}](<{}>)", word, percent_encoded(path));
  };
  std::string_view head = "\n### Pictures\n\n| | Before | After | Where |\n|---|---|---|---|\n";
  for (const changes::ShaderChange& shader : comparison.shaders) {
    for (const changes::PicturePair& pair : shader.pictures) {
      comment.add(fmt::format("{}| {}<br>{} | {} | {} | {} |\n", std::exchange(head, ""),
                              code_cell(title_of(shader, pair)), code_cell(remark_of(pair)),
                              image("before", pair.before), image("after", pair.after),
                              image("where", pair.difference)));
    }
  }
}

}  // namespace

std::string changes_markdown(const changes::Comparison& comparison, const Style& /*style*/) {
  Comment comment;
  comment.add(
      fmt::format("## Shaders since {}\n\n{}.\n", markdown_code(revision_of(comparison)), change_summary(comparison)));
  add_findings(comparison, comment);
  for (const ChangeGroup& group : group_changes(comparison)) add_group(group, comment);
  add_pictures(comparison, comment);
  if (!comparison.fixed.empty()) comment.add("\n### Fixed\n\n");
  for (const FindingRecord& record : comparison.fixed)
    comment.add(fmt::format("- {}: {} ({})\n", markdown_code(record.file), markdown_code(record.message), record.rule));
  return std::move(comment).finish();
}

}  // namespace shadertool::report
