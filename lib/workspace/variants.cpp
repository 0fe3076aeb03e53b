#include "workspace/variants.hpp"

#include <set>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "model/limits.hpp"

namespace shadertool::workspace {
namespace {

std::string describe_values(const VariantOption& option, const std::set<size_t>& chosen) {
  if (!option.values.front()) return chosen.contains(0) ? "no " + option.name : option.name;
  std::vector<std::string> values;
  values.reserve(chosen.size());
  for (const size_t index : chosen) values.push_back(*option.values[index]);
  return fmt::format("{}={}", option.name, fmt::join(values, "|"));
}

std::string describe_variants(const std::vector<VariantOption>& options,
                              const std::set<std::vector<size_t>>& variants) {
  std::vector<std::string> needed;
  std::vector<std::string> example;
  size_t covered = 1;
  size_t total = 1;
  for (size_t i = 0; i < options.size(); ++i) {
    std::set<size_t> chosen;
    for (const auto& variant : variants) chosen.insert(variant[i]);
    if (chosen.size() < options[i].values.size()) needed.push_back(describe_values(options[i], chosen));
    if (options[i].values[(*variants.begin())[i]])
      example.push_back(describe_values(options[i], {(*variants.begin())[i]}));
    covered *= chosen.size();
    total *= options[i].values.size();
  }
  if (covered == variants.size()) return needed.empty() ? "" : "only with " + listed(needed, "and");
  return fmt::format("in {} of {} variants, such as the one with {}", variants.size(), total,
                     example.empty() ? "no option defined" : listed(example, "and"));
}

}  // namespace

std::vector<Program> expand_programs(const ShaderEntry& entry, Findings& findings) {
  const Settings& settings = entry.settings;
  std::vector<Program> variants{{.defines = settings.defines}};
  for (const VariantOption& option : settings.variants.value_or(std::vector<VariantOption>{})) {
    if (variants.size() * option.values.size() > limits::variants) {
      findings.push_back({Rule::limit_exceeded,
                          fmt::format("with this option, the shader has more than {} variants", limits::variants),
                          option.span});
      return {};
    }
    std::vector<Program> longer;
    for (const Program& shorter : variants) {
      for (size_t i = 0; i < option.values.size(); ++i) {
        Program& program = longer.emplace_back(shorter);
        program.variant.push_back(i);
        std::erase_if(program.defines, [&](const Define& define) { return define.name == option.name; });
        if (option.values[i]) program.defines.push_back({option.name, *option.values[i], option.span});
      }
    }
    variants = std::move(longer);
  }
  if (!settings.targets || settings.targets->empty()) return variants;
  std::vector<Program> programs;
  for (const Target* target : *settings.targets) {
    for (const Program& variant : variants) programs.emplace_back(variant).target = target;
  }
  return programs;
}

Condition condition_of(const Shader& shader, const std::vector<size_t>& programs) {
  std::set<std::vector<size_t>> variants;
  std::vector<std::string> targets;
  for (const size_t index : programs) {
    const Program& program = shader.programs[index];
    variants.insert(program.variant);
    if (program.target != nullptr && !has(targets, program.target->name)) targets.emplace_back(program.target->name);
  }
  const auto& options = shader.entry.settings.variants;
  return {options ? describe_variants(*options, variants) : "",
          targets.empty() ? "" : fmt::format("for target{} {}", targets.size() > 1 ? "s" : "", listed(targets, "and"))};
}

}  // namespace shadertool::workspace
