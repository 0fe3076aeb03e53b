#include "pipeline/findings.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "pipeline/variants.hpp"

namespace shadertool::pipeline {
namespace {

std::string language_advice(const Shader& shader, const Program& program, const UnitOrigin& unit) {
  const auto& better = program.build->better_language;
  const std::string version = better ? better->directive() : "...";
  const std::string setting = shader.is_loose() ? fmt::format("pass --glsl-version '{}'", version)
                                                : fmt::format("set <glsl_version>{}</glsl_version>", version);
  const std::string remedy =
      better ? fmt::format("it compiles as {}, so add '#version {}' or {}", better->title(), version, setting)
             : fmt::format("#version or {} chooses another language",
                           shader.is_loose() ? "--glsl-version" : "<glsl_version>");
  return fmt::format("checked as {}, since {}; {}", unit.language.title(), unit.inference, remedy);
}

/// Whether the finding's line ends in `// shadertool: allow RULE`, with any number of rules.
bool is_allowed_in_place(const Finding& finding) {
  constexpr std::string_view marker = "shadertool:";
  const LineIndex& lines = finding.span.file->lines();
  const std::string_view line = lines.line_text(lines.line_of(finding.span.offset));
  const size_t at = line.find(marker);
  // A comment cannot make a program build.
  if (at == std::string_view::npos || finding.rule == Rule::glsl_compile || finding.rule == Rule::glsl_link)
    return false;
  const std::string list = replace_all(line.substr(at + marker.size()), ",", " ");
  const auto words = split_words(list);
  return !words.empty() && words.front() == "allow" && has(words, info(finding.rule).name);
}

}  // namespace

Findings map_messages(const Shader& shader, const Program& program, const Messages& messages) {
  Findings findings;
  for (const Message& message : messages) {
    const Origin origin = message.place ? program.locate(*message.place) : Origin{shader.entry.name.span};
    Finding& finding = findings.emplace_back(origin.finding(message.rule, message.text));
    for (const MessageNote& note : message.notes)
      finding.notes.push_back({note.text, note.place ? program.locate(*note.place).span : Span{}});
    if (message.rule != Rule::glsl_compile || !message.place || message.text.starts_with("this seems to be")) continue;
    const UnitOrigin& unit = program.origins.at(message.place->unit);
    if (!unit.inference.empty()) finding.notes.push_back({language_advice(shader, program, unit)});
  }
  return findings;
}

void ShaderFindings::add(Findings findings, std::optional<size_t> program) {
  for (Finding& finding : findings) {
    const auto [known, is_new] = index_of_.try_emplace(fault_key(finding), faults_.size());
    if (is_new) faults_.emplace_back(std::move(finding), std::vector<size_t>{});
    if (program) faults_[known->second].second.push_back(*program);
  }
}

void ShaderFindings::move_to(Outcome& outcome, size_t shader) && {
  const Shader& owner = outcome.shaders[shader];
  for (auto& [finding, programs] : faults_) {
    if (has(owner.entry.settings.allow, finding.rule) || is_allowed_in_place(finding)) continue;
    std::string condition = programs.empty() ? "" : describe_condition(owner, programs);
    const bool names_its_target = finding.rule == Rule::target_version || finding.rule == Rule::resource_limit;
    if (!condition.empty() && !(names_its_target && condition.starts_with("for target")))
      finding.notes.insert(finding.notes.begin(), {std::move(condition)});
    finding.shaders = {shader};
    outcome.findings.push_back(std::move(finding));
  }
}

}  // namespace shadertool::pipeline
