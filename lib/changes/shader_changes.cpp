#include "changes/shader_changes.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "changes/interface_changes.hpp"
#include "changes/same_code.hpp"

namespace shadertool::changes {
namespace {

/// The same in both checks, whatever other targets the shader has.
std::string full_label(const Shader& shader, const Program& program) {
  const std::string words =
      fmt::format("{} {}", program.target != nullptr ? program.target->name : "", shader.variant_label(program));
  return trim(words).empty() ? "no option" : std::string(trim(words));
}

/// Joins the equal changes of a shader's programs.
class ChangeTally {
 public:
  void add(const Shader& shader, const Program& program, std::vector<Change> changes) {
    ++programs_[""];
    if (program.target != nullptr) ++programs_[std::string(program.target->name)];
    for (Change& change : changes) {
      const auto [known, is_new] = index_.try_emplace(change, all_.size());
      const std::string label = change.target.empty() ? full_label(shader, program) : shader.variant_label(program);
      (is_new ? all_.emplace_back(std::move(change)) : all_[known->second])
          .programs.push_back(label.empty() ? "no option" : label);
    }
  }

  void move_to(std::vector<Change>& changes) && {
    for (Change& change : all_) {
      if (change.programs.size() == programs_[change.target]) change.programs.clear();
      changes.push_back(std::move(change));
    }
    std::stable_sort(changes.begin(), changes.end(),
                     [](const Change& a, const Change& b) { return a.subject < b.subject; });
  }

 private:
  std::vector<Change> all_;
  std::map<Change, size_t> index_;
  /// How many each target has, and under no name, all.
  std::map<std::string, size_t> programs_;
};

/// Finds the earlier program that a later one is to be compared with.
class Counterparts {
 public:
  explicit Counterparts(const Shader* before) {
    for (size_t index = 0; before != nullptr && index < before->programs.size(); ++index) {
      unmatched_.try_emplace(full_label(*before, before->programs[index]), index);
      by_variant_.try_emplace(before->variant_label(before->programs[index]), index);
    }
  }

  /// Each only once. Empty if there was no program of that label.
  std::optional<size_t> take(const std::string& label) {
    const auto found = unmatched_.extract(label);
    return found ? std::optional(found.mapped()) : std::nullopt;
  }

  /// For a new program, so that only what it adds is told.
  [[nodiscard]] std::optional<size_t> nearest(const std::string& variant) const {
    if (by_variant_.empty()) return std::nullopt;
    const auto found = by_variant_.find(variant);
    return found != by_variant_.end() ? found->second : 0;
  }

  [[nodiscard]] const std::map<std::string, size_t>& unmatched() const { return unmatched_; }

 private:
  std::map<std::string, size_t> unmatched_;
  std::map<std::string, size_t> by_variant_;
};

}  // namespace

bool compare_shaders(const std::optional<Side>& before, const Side& after, bool has_other_preview,
                     ShaderChange& change) {
  const Shader& shader = after.shader;
  Counterparts counterparts(before ? &before->shader : nullptr);
  ChangeTally tally;
  bool is_touched = false;
  change.program_count = shader.programs.size();
  // An entry that is at fault has no programs at all.
  const bool has_both = before && !before->shader.programs.empty() && !shader.programs.empty();
  for (size_t index = 0; index < shader.programs.size(); ++index) {
    const Program& program = shader.programs[index];
    const std::string label = full_label(shader, program);
    const std::optional<size_t> same = counterparts.take(label);
    const std::optional<size_t> old = same ? same : counterparts.nearest(shader.variant_label(program));
    if (!same && has_both) change.changes.push_back({Subject::program, label, std::nullopt, ""});
    std::vector<Change> own = compare_interfaces(
        old ? std::optional<ShaderProgram>({before->shader, before->shader.programs[*old]}) : std::nullopt,
        {shader, program});
    bool differs = !same || !own.empty() || has_other_preview;
    if (!differs) {
      const ProgramText was = before->text_of(before->shader.programs[*same]);
      const ProgramText is = after.text_of(program);
      is_touched |= !has_same_text(was, is);
      differs = !has_same_code(was, is);
    }
    if (differs) change.programs.push_back({old, index, shader.label(program)});
    tally.add(shader, program, std::move(own));
  }
  for (const auto& gone : has_both ? counterparts.unmatched() : std::map<std::string, size_t>{})
    change.changes.push_back({Subject::program, gone.first, "", std::nullopt});
  if (shader.programs.empty() && (!before || !before->shader.programs.empty()))
    change.changes.push_back({Subject::program, "", std::nullopt, "does not build"});
  if (has_other_preview) change.changes.push_back({Subject::preview, "", "", ""});
  std::move(tally).move_to(change.changes);

  const bool differs = !change.programs.empty() || !change.changes.empty();
  change.status = !before ? Status::added : differs ? Status::changed : Status::touched;
  return differs || is_touched;
}

}  // namespace shadertool::changes
