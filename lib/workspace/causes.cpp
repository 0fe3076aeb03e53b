#include "workspace/causes.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool::workspace {
namespace {

std::string describe_choice(const VariantOption& option, const std::vector<size_t>& values) {
  if (!option.values.front()) return has(values, 0U) ? "no " + option.name : option.name;
  std::vector<std::string> chosen(values.size());
  std::ranges::transform(values, chosen.begin(), [&](size_t value) { return *option.values[value]; });
  if (option.kind == VariantOption::Kind::language) return "#version " + listed(chosen, "or");
  return option.kind == VariantOption::Kind::one_of ? listed(chosen, "or")
                                                    : fmt::format("{}={}", option.name, fmt::join(chosen, "|"));
}

std::string describe_choices(const Variants& variants, const Choices& choices) {
  std::vector<std::string> words;
  for (const auto& [option, values] : choices) words.push_back(describe_choice(variants.options[option], values));
  return listed(words, "and");
}

std::set<Combination> variants_of(const Shader& shader, const std::vector<size_t>& programs) {
  std::set<Combination> variants;
  for (const size_t index : programs) variants.insert(shader.programs[index].variant);
  return variants;
}

std::string describe_variants(const Shader& shader, const std::vector<size_t>& programs,
                              const std::optional<Choices>& tested) {
  const Variants& variants = *shader.entry.settings.variants;
  const std::set<Combination> failing = variants_of(shader, programs);
  std::set<Combination> built;
  for (const Program& program : shader.programs) built.insert(program.variant);
  if (failing.size() == built.size()) return "";
  if (tested && !tested->empty()) {
    const bool is_only_cause =
        std::ranges::all_of(failing, [&](const Combination& any) { return holds(*tested, any); });
    return fmt::format(fmt::runtime(is_only_cause ? "only with {}" : "with {}, among others"),
                       describe_choices(variants, *tested));
  }
  // Among pairs, many choices go together by chance.
  if (const auto cause = variants.covers_pairs ? std::nullopt : common_cause(shader, programs))
    return "only with " + describe_choices(variants, *cause);
  Choices example;
  for (size_t option = 0; option < variants.options.size(); ++option) {
    if (const size_t value = (*failing.begin())[option]; variants.options[option].values[value])
      example.push_back({option, {value}});
  }
  return fmt::format("in {} of {} variants, such as the one with {}", failing.size(), built.size(),
                     example.empty() ? "no option defined" : describe_choices(variants, example));
}

}  // namespace

std::optional<Choices> common_cause(const Shader& shader, const std::vector<size_t>& programs) {
  const std::set<Combination> failing = variants_of(shader, programs);
  const std::vector<VariantOption>& options = shader.entry.settings.variants->options;
  Choices cause;
  for (size_t option = 0; option < options.size(); ++option) {
    Choice choice{option};
    for (const Combination& variant : failing) choice.values.push_back(variant[option]);
    sort_distinct(choice.values);
    if (choice.values.size() < options[option].values.size()) cause.push_back(std::move(choice));
  }
  const auto is_exact = [&](const Choices& choices) {
    return std::ranges::all_of(shader.programs, [&](const Program& program) {
      return !holds(choices, program.variant) || failing.contains(program.variant);
    });
  };
  if (!is_exact(cause)) return std::nullopt;
  // A `<never>` makes some choices follow from others. Those that leave a macro undefined go first.
  for (const bool takes_any : {false, true}) {
    for (size_t i = cause.size(); i-- > 0;) {
      Choices fewer = cause;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if ((takes_any || cause[i].values.front() == 0) && is_exact(fewer)) cause = std::move(fewer);
    }
  }
  return cause;
}

Condition condition_of(const Shader& shader, const std::vector<size_t>& programs,
                       const std::optional<Choices>& tested) {
  std::vector<std::string> targets;
  for (const size_t index : programs) {
    const Target* target = shader.programs[index].target;
    if (target != nullptr && !has(targets, target->name)) targets.emplace_back(target->name);
  }
  return {shader.entry.settings.variants ? describe_variants(shader, programs, tested) : "",
          targets.empty() ? "" : fmt::format("for target{} {}", targets.size() > 1 ? "s" : "", listed(targets, "and"))};
}

}  // namespace shadertool::workspace
