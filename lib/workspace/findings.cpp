#include "workspace/findings.hpp"

#include <map>
#include <tuple>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "diag/characters.hpp"
#include "workspace/causes.hpp"

namespace shadertool::workspace {
namespace {

std::string language_advice(const Shader& shader, const Program& program, const AssembledUnit& unit) {
  std::optional<Language> better = program.build->better_language;
  if (better && program.target != nullptr && !program.target->accepts(*better)) better.reset();
  if (shader.engine && shader.engine->refuses_version) {
    std::string advice = fmt::format("checked as {}, since {}", unit.language.title(), unit.inference);
    for (const EngineMode& mode : shader.engine->modes) {
      if (better && mode.language && mode.language->version >= better->version)
        advice += fmt::format("; with '{}'{} it is {}", mode.sign,
                              mode.at_start ? " before all else, comments too," : "", mode.language->title());
    }
    return advice;
  }
  const std::string version = better ? better->directive() : "...";
  const std::string setting = shader.is_loose() ? fmt::format("pass --glsl-version '{}'", version)
                                                : fmt::format("set <glsl_version>{}</glsl_version>", version);
  const std::string remedy =
      better ? fmt::format("it compiles as {}, so add '#version {}' or {}", better->title(), version, setting)
             : fmt::format("#version or {} chooses another language",
                           shader.is_loose() ? "--glsl-version" : "<glsl_version>");
  return fmt::format("checked as {}, since {}; {}", unit.language.title(), unit.inference, remedy);
}

std::string advice_for_target(const Message& message, const Program& program) {
  if (message.advised_version == 0 || program.target == nullptr) return message.advice;
  const Language advised{message.advised_version, program.units.at(message.place->unit).language.profile};
  if (program.target->accepts(advised)) return message.advice;
  return program.target->newest.version > advised.version
             ? fmt::format("it needs a later version, such as {}", program.target->newest.title())
             : fmt::format("no version of GLSL on {} has it", program.target->name);
}

void add_fix(Finding& finding, const Replacement& replacement, const Program& program) {
  if (replacement.places.empty()) return finding.offer(replacement.wrong, replacement.right);
  std::vector<Span> words;
  for (const Place& place : replacement.places) {
    const auto word = program.locate(place).span.find_word(replacement.wrong);
    if (!word) return;
    if (words.empty() || !words.back().touches(*word)) words.push_back(*word);
  }
  finding.fix = {words.front(), replacement.right, {words.begin() + 1, words.end()}};
}

bool is_told_better_elsewhere(const Message& message, const Span& span, const Shader& shader) {
  if (message.kind != MessageKind::unwritten_global || !span.file) return false;
  // The entry gets `unknown-uniform`.
  return shader.entry_for(span.file->text().substr(span.offset, span.length)) != nullptr;
}

bool can_stop_the_check(Rule rule) {
  using enum Rule;
  return has(std::array{xml_syntax, schema, missing_file, outside_project, source_encoding, glsl_compile, glsl_link,
                        limit_exceeded, compiler_crash, internal_error},
             rule);
}

/// The rules about a manifest's own words. Those of GLSL are explained where they are compiled.
bool may_come_of_pasting(Rule rule) {
  using enum Rule;
  return has(std::array{xml_syntax, schema, uniform_values, missing_file, unknown_uniform}, rule);
}

/// The shaders that have a fault, under the condition on which each has it.
using ShadersByCondition = std::map<std::string, std::vector<size_t>>;

std::vector<Note> condition_notes(const ShadersByCondition& conditions, const std::deque<Shader>& shaders) {
  std::vector<Note> notes;
  for (const auto& [condition, indices] : conditions) {
    if (condition.empty() || notes.size() == most_items_listed) continue;
    std::vector<std::string> names;
    for (const size_t index : indices) names.push_back(fmt::format("'{}'", shaders[index].entry.name.value));
    notes.push_back({conditions.size() == 1 ? condition : fmt::format("in {}: {}", some_of(names), condition)});
  }
  return notes;
}

}  // namespace

Findings map_messages(const Shader& shader, const Program& program, const Messages& messages) {
  Findings findings;
  for (const Message& message : messages) {
    const Origin origin = message.place ? program.locate(*message.place) : Origin{shader.entry.name.span};
    if (is_told_better_elsewhere(message, origin.span, shader)) continue;
    Finding& finding = findings.emplace_back(origin.finding(message.rule, message.text));
    if (!message.advice.empty()) finding.message += "; " + advice_for_target(message, program);
    if (message.fix) add_fix(finding, *message.fix, program);
    for (const MessageNote& note : message.notes)
      finding.notes.push_back({note.text, note.place ? program.locate(*note.place).span : Span{}});
    if (message.rule != Rule::glsl_compile || !message.place || message.kind == MessageKind::not_glsl) continue;
    const AssembledUnit& unit = program.units.at(message.place->unit);
    const EngineStage* added = shader.engine ? find_stage(shader.engine->stages, unit.stage) : nullptr;
    if (message.kind == MessageKind::late_extension && added != nullptr && contains(added->prelude, ";"))
      finding.message += fmt::format(", and {} puts its own before this text", shader.engine->name);
    // The advice depends on the language and on the names in scope.
    finding.gist = replace_all(message.text, unit.language.title(), "");
    if (!unit.inference.empty()) finding.notes.push_back({language_advice(shader, program, unit)});
  }
  return findings;
}

void ShaderFindings::add(Findings findings, std::optional<size_t> program) {
  for (Finding& finding : findings) {
    const auto [known, is_new] = index_of_.try_emplace(fault_key(finding), faults_.size());
    if (is_new) {
      const bool silenced = has(shader_.entry.settings.allow, finding.rule) || is_allowed_in_place(finding);
      faults_.push_back({std::move(finding), {}, silenced});
    }
    if (program) faults_[known->second].programs.push_back(*program);
  }
}

void ShaderFindings::add_gaps() {
  const std::string& name = shader_.entry.name.value;
  const Span& entry = shader_.entry.name.span;
  const std::string subject = name.empty() ? "this shader" : fmt::format("'{}'", name);
  // What stopped each program: an error that shows, or else the first silenced one. The last is for the whole shader.
  std::vector<std::optional<size_t>> causes(shader_.programs.size() + 1);
  for (size_t i = 0; i < faults_.size(); ++i) {
    if (!can_stop_the_check(faults_[i].finding.rule)) continue;
    for (const size_t program : faults_[i].programs.empty() ? std::vector{causes.size() - 1} : faults_[i].programs) {
      if (!causes[program] || !faults_[i].silenced) causes[program] = i;
    }
  }
  const auto add_if_silenced = [&](std::optional<size_t> cause, std::optional<size_t> program) {
    if (cause && faults_[*cause].silenced) add({not_checked(subject, entry, faults_[*cause].finding)}, program);
  };
  if (shader_.programs.empty()) add_if_silenced(causes.back(), std::nullopt);
  for (size_t index = 0; index < shader_.programs.size(); ++index) {
    const Program& program = shader_.programs[index];
    if (!program.builds()) {
      add_if_silenced(causes[index], index);
    } else if (!program.build->by_glslang && !shader_.is_loose()) {
      add({{Rule::not_checked,
            fmt::format("the uniforms of {} were not checked, since {}", subject, program.build->why_one_opinion),
            entry}},
          index);
    }
  }
}

bool ShaderFindings::has_fault(Rule rule) const {
  return std::ranges::any_of(faults_, [&](const Fault& fault) { return fault.finding.rule == rule; });
}

bool ShaderFindings::fails() const {
  return std::ranges::any_of(faults_,
                             [](const Fault& fault) { return !fault.silenced && is_error(fault.finding.rule); });
}

std::vector<ConditionalFinding> ShaderFindings::shown() const {
  std::vector<ConditionalFinding> told;
  for (const auto& [finding, programs, silenced, cause] : faults_) {
    if (silenced) continue;
    const Condition condition = programs.empty() ? Condition{} : condition_of(shader_, programs, cause);
    const bool names_its_target = finding.rule == Rule::target_version || finding.rule == Rule::resource_limit;
    told.push_back({finding, names_its_target && condition.variants.empty() ? "" : condition.text()});
    told.back().finding.shaders = {index_};
  }
  return told;
}

const ShaderFindings::Fault* ShaderFindings::find(const Finding& finding) const {
  const auto found = index_of_.find(fault_key(finding));
  return found == index_of_.end() ? nullptr : &faults_[found->second];
}

void ShaderFindings::keep_first(size_t count) {
  if (count >= faults_.size()) return;
  faults_.resize(count);
  std::erase_if(index_of_, [&](const auto& entry) { return entry.second >= count; });
}

bool is_allowed_in_place(const Finding& finding) {
  constexpr std::string_view marker = "shadertool:";
  const LineIndex& lines = finding.span.file->lines();
  // A minified file is one long line, with any number of findings.
  constexpr size_t longest_comment = 1000;
  std::string_view line = lines.line_text(lines.line_of(finding.span.offset));
  line.remove_prefix(line.size() - std::min(line.size(), longest_comment));
  const size_t at = line.find(marker);
  // A comment cannot make a program build.
  if (at == std::string_view::npos || finding.rule == Rule::glsl_compile || finding.rule == Rule::glsl_link)
    return false;
  const std::string list = replace_all(line.substr(at + marker.size()), ",", " ");
  const auto words = split_words(list);
  return !words.empty() && words.front() == "allow" && has(words, info(finding.rule).name);
}

Finding not_checked(std::string_view subject, const Span& place, const Finding& cause) {
  return {Rule::not_checked,
          fmt::format("{} was not checked, since a silenced {} error stops it", subject, info(cause.rule).name),
          place,
          {{cause.message, cause.span}}};
}

Findings merge_findings(std::vector<ConditionalFinding> findings, const std::deque<Shader>& shaders) {
  Findings merged;
  std::vector<ShadersByCondition> conditions;
  std::unordered_map<std::string, size_t> index_of;
  for (ConditionalFinding& conditional : findings) {
    Finding& finding = conditional.finding;
    const auto [known, is_new] = index_of.try_emplace(fault_key(finding), merged.size());
    if (is_new) conditions.emplace_back();
    append(conditions[known->second][conditional.condition], finding.shaders);
    if (is_new) {
      merged.push_back(std::move(finding));
    } else {
      append(merged[known->second].shaders, std::move(finding.shaders));
    }
  }
  for (size_t i = 0; i < merged.size(); ++i) {
    if (may_come_of_pasting(merged[i].rule)) note_pasted_character(merged[i]);
    const std::vector<Note> notes = condition_notes(conditions[i], shaders);
    merged[i].notes.insert(merged[i].notes.begin(), notes.begin(), notes.end());
  }
  std::stable_sort(merged.begin(), merged.end(), [](const Finding& a, const Finding& b) {
    return std::tie(a.span.file->path(), a.span.offset) < std::tie(b.span.file->path(), b.span.offset);
  });
  return merged;
}

}  // namespace shadertool::workspace
