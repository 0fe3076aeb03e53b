#include "report/change_words.hpp"

#include "base/format.hpp"
#include "base/text.hpp"

namespace shadertool::report {

using changes::Status;
using changes::Subject;

std::vector<std::string> ChangeGroup::programs() const {
  std::vector<std::string> labels;
  if (first->programs.size() == first->program_count) return labels;
  for (const changes::ProgramPair& pair : first->programs)
    labels.push_back(pair.label.empty() ? "no option" : pair.label);
  return labels;
}

std::string ChangeGroup::status() const {
  if (first->status == Status::touched) return "touched only in comments, spacing or unbuilt branches";
  if (programs().empty()) return std::string(name(first->status));
  return fmt::format("changed in {} of {} programs", first->programs.size(), first->program_count);
}

std::vector<ChangeGroup> group_changes(const changes::Comparison& comparison) {
  const std::deque<Shader>& all = comparison.outcome.shaders;
  const bool has_several_manifests = !all.empty() && all.front().manifest != all.back().manifest;
  std::vector<ChangeGroup> groups;
  std::map<std::tuple<std::string, std::vector<std::string>, std::vector<std::string>, std::vector<changes::Change>>,
           size_t>
      index_of;
  for (const changes::ShaderChange& shader : comparison.shaders) {
    const ChangeGroup own{&shader};
    const auto [known, is_new] =
        index_of.try_emplace({own.status(), own.programs(), shader.files, shader.changes}, groups.size());
    (is_new ? groups.emplace_back(own) : groups[known->second])
        .names.push_back(has_several_manifests ? fmt::format("{} ({})", shader.name, shader.manifest) : shader.name);
  }
  const auto rank = [](const ChangeGroup& group) {
    return std::tuple(group.first->status == Status::touched, group.first->status != Status::changed,
                      group.first->changes.empty());
  };
  std::stable_sort(groups.begin(), groups.end(),
                   [&](const ChangeGroup& a, const ChangeGroup& b) { return rank(a) < rank(b); });
  return groups;
}

char sign_of(const changes::Change& change) {
  if (change.subject == Subject::program && change.name.empty()) return '~';
  return !change.before ? '+' : !change.after ? '-' : '~';
}

std::string subject_of(const changes::Change& change) {
  return change.target.empty() ? std::string(name(change.subject)) : "limit on " + change.target;
}

std::string detail_of(const changes::Change& change, std::string_view arrow) {
  if (change.subject == Subject::preview) return "the inputs of its picture differ";
  std::string text = change.before && change.after ? fmt::format("{} {} {}", *change.before, arrow, *change.after)
                                                   : change.before.value_or("") + change.after.value_or("");
  if (change.subject == Subject::limit)
    text +=
        fmt::format(" of {}{}", change.limit, parse_number<size_t>(*change.after) > change.limit ? ", too many" : "");
  return change.programs.empty() ? text : fmt::format("{}; only in {}", text, some_of(change.programs));
}

std::string title_of(const changes::ShaderChange& shader, const changes::PicturePair& pair) {
  std::string title = shader.name;
  for (const std::string& part : {pair.program, pair.output}) title += part.empty() ? "" : ", " + part;
  return title;
}

std::string remark_of(const changes::PicturePair& pair) { return pair.remark.empty() ? "looks the same" : pair.remark; }

std::string revision_of(const changes::Comparison& comparison) {
  const std::string commit = comparison.commit.substr(0, 7);
  return comparison.revision.starts_with(commit) ? commit : fmt::format("{} ({})", comparison.revision, commit);
}

std::string change_summary(const changes::Comparison& comparison) {
  const std::string total = counted(comparison.outcome.shaders.size(), "shader");
  std::vector<std::string> shaders;
  for (const Status status : {Status::changed, Status::added, Status::removed, Status::touched}) {
    const auto count = std::ranges::count(comparison.shaders, status, &changes::ShaderChange::status);
    if (count > 0) shaders.push_back(fmt::format("{} {}", count, name(status)));
  }
  std::vector<std::string> findings;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    if (const size_t count = count_severity(comparison.outcome.findings, severity))
      findings.push_back(counted(count, fmt::format("new {}", name(severity))));
  }
  if (findings.empty()) findings.emplace_back("no new findings");
  if (!comparison.fixed.empty()) findings.push_back(fmt::format("{} fixed", comparison.fixed.size()));
  return fmt::format("{}, {}; {}", total, shaders.empty() ? "none changed" : listed(shaders, "and"),
                     fmt::join(findings, ", "));
}

}  // namespace shadertool::report
