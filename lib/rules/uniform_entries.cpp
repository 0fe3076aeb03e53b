
#include <cmath>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/auto_type.hpp"
#include "model/basic_type.hpp"
#include "rules/uniforms.hpp"

namespace shadertool::rules {
namespace {

/// What the entry gives, if the declared type does not fit it.
std::optional<std::string> type_misfit(const UniformEntry& entry, const Type& declared) {
  const ValueSource& value = entry.value;
  if (value.auto_type != "texture" || entry.source == UniformSource::runtime) {
    if (stands_for(entry.type.value, declared.name)) return std::nullopt;
    return entry.source != UniformSource::automatic
               ? entry.type.value
               : fmt::format("{} (auto type '{}')", entry.type.value, value.auto_type);
  }
  if (!is_sampler_type(declared.name)) return "a texture";
  const bool is_volume = value.texture == volume_texture;
  if (value.texture.empty() || is_volume == declared.name.ends_with("3D")) return std::nullopt;
  return fmt::format("the {} texture '{}'", is_volume ? "3D" : "2D", value.texture);
}

class EntryCheck {
 public:
  explicit EntryCheck(const Program& program) : program_(program) {}

  Findings run(const std::vector<Binding>& bindings) && {
    std::map<std::string, std::vector<const Binding*>> by_leaf;
    for (const Binding& binding : bindings) {
      const bool fits = check_alone(binding);
      if (binding.kind == Binding::Kind::found && binding.array_size)
        by_leaf[spelling(binding.path)].push_back(fits ? &binding : nullptr);
    }
    for (auto& [name, parts] : by_leaf) {
      if (!has(parts, nullptr)) check_together(name, parts);
    }
    for (const Binding& binding : bindings) {
      if (contains(binding.entry->name.value, "[].")) check_overlap(binding, bindings);
    }
    return std::move(findings_);
  }

 private:
  Finding& report(Rule rule, std::string message, const Span& span, const Binding& binding) {
    return findings_.emplace_back(
        Finding{rule, std::move(message), span, {{"declared here", program_.locate(binding.place).span}}});
  }

  bool check_alone(const Binding& binding) {
    const UniformEntry& entry = *binding.entry;
    const std::string& name = entry.name.value;
    if (binding.kind == Binding::Kind::past_the_end) {
      report(Rule::uniform_size,
             fmt::format("'{}' lies past the end of '{}', which has {}", name, binding.detail,
                         counted(*binding.array_size, "element")),
             entry.span, binding);
      return false;
    }
    if (const auto given = type_misfit(entry, *binding.type)) {
      const std::string advice = binding.type->members.empty() ? "" : "; give each member of a struct its own entry";
      report(Rule::uniform_type,
             fmt::format("'{}' is {} here, but the shader declares {}{}", name, *given, binding.type->name, advice),
             entry.type.span, binding);
      return false;
    }
    if (binding.first + binding.count() <= binding.array_size.value_or(1)) return true;
    const std::string declared =
        binding.array_size ? fmt::format("declares {}", *binding.array_size) : "declares no array";
    Finding& finding =
        report(Rule::uniform_size,
               fmt::format("'{}' gets {}{} here, but the shader {}", name, counted(binding.count(), "element"),
                           binding.first > 0 ? fmt::format(" from index {}", binding.first) : "", declared),
               entry.span, binding);
    const auto is_whole = [](double value) { return value == std::trunc(value); };
    const bool split_in_two = entry.value.constants.size() > 1 && binding.count() == 2 * binding.array_size.value_or(1);
    if (split_in_two && parse_basic_type(entry.type.value)->is_floating() &&
        std::ranges::all_of(entry.value.constants, is_whole)) {
      finding.notes.push_back({"if these are decimal commas, write points instead"});
    }
    return false;
  }

  /// `lights[].color` sets what `lights[1].color` does.
  void check_overlap(const Binding& general, const std::vector<Binding>& bindings) {
    for (const Binding& other : bindings) {
      if (general.kind != Binding::Kind::found || other.kind != Binding::Kind::found ||
          contains(other.entry->name.value, "[]") || other.path.size() != general.path.size() ||
          !overlap(other.path, general.path))
        continue;
      const auto [earlier, later] = std::minmax(general.entry, other.entry);
      findings_.push_back({Rule::duplicate_uniform,
                           fmt::format("'{}' is set twice", other.entry->name.value),
                           later->name.span,
                           {{"first set here", earlier->name.span}}});
    }
  }

  /// Several entries may share an array, as long as they neither overlap nor leave a gap.
  void check_together(const std::string& name, std::vector<const Binding*>& parts) {
    const Binding& listed_first = *parts.front();
    std::stable_sort(parts.begin(), parts.end(),
                     [](const Binding* a, const Binding* b) { return a->first < b->first; });
    size_t covered = parts.front()->count();
    for (size_t i = 1; i < parts.size(); ++i) {
      if (parts[i]->first < parts[i - 1]->first + parts[i - 1]->count()) {
        const auto [earlier, later] = std::minmax(parts[i - 1]->entry, parts[i]->entry);
        findings_.push_back({Rule::duplicate_uniform,
                             fmt::format("'{}[{}]' is set twice", name, parts[i]->first),
                             later->name.span,
                             {{"first set here", earlier->name.span}}});
        return;
      }
      covered += parts[i]->count();
    }
    if (covered >= *listed_first.array_size) return;
    report(Rule::partial_array,
           fmt::format("'{}' gets only {} of its {} elements", name, covered, *listed_first.array_size),
           listed_first.entry->span, listed_first);
  }

  const Program& program_;
  Findings findings_;
};

}  // namespace

Findings check_entries(const Program& program, const std::vector<Binding>& bindings) {
  return EntryCheck(program).run(bindings);
}

}  // namespace shadertool::rules
