#include "workspace/variants.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "model/limits.hpp"

namespace shadertool::workspace {
namespace {

/// How a `<never>` may spell one value.
std::vector<std::string> spellings_of(const VariantOption& option, size_t value) {
  const auto& chosen = option.values[value];
  if (!chosen) return {"!" + option.name};
  if (option.kind == VariantOption::Kind::language) return {replace_all(*chosen, " ", "")};
  if (option.kind != VariantOption::Kind::one_of) return {option.name + "=" + *chosen, option.name};
  std::vector spellings{*chosen, parse_define(*chosen).name};
  for (const auto& other : option.values) {
    if (const std::string name = parse_define(*other).name; name != spellings[1]) spellings.push_back("!" + name);
  }
  return spellings;
}

std::optional<Choice> find_choice(const std::vector<VariantOption>& options, std::string_view word,
                                  std::vector<std::string>& known) {
  for (size_t option = 0; option < options.size(); ++option) {
    Choice choice{option};
    for (size_t value = 0; value < options[option].values.size(); ++value) {
      std::vector<std::string> spellings = spellings_of(options[option], value);
      if (has(spellings, word)) choice.values.push_back(value);
      append(known, std::move(spellings));
    }
    if (!choice.values.empty()) return choice;
  }
  return std::nullopt;
}

/// An engine that has languages to choose from takes one of the target's own family.
bool suits(const Program& program, const std::vector<Program>& all) {
  const auto fits = [&](const Program& any) {
    return any.glsl_version && any.glsl_version->value.is_es() == program.target->unversioned().is_es();
  };
  return fits(program) || !program.glsl_version || std::ranges::none_of(all, fits);
}

/// An engine's uniform that may have several types starts with the one that the entry gives, or else with its first.
std::vector<Placeholder> first_types(const Shader& shader) {
  std::vector<Placeholder> types;
  if (!shader.engine) return types;
  for (const EngineUniform& uniform : shader.engine->uniforms) {
    if (uniform.other_types.empty()) continue;
    const auto entry =
        std::ranges::find(shader.entry.uniforms, uniform.name, [](const UniformEntry& any) { return any.name.value; });
    const bool is_stated = entry != shader.entry.uniforms.end() && has(uniform.other_types, entry->type.value);
    types.push_back({uniform.type_placeholder(), is_stated ? entry->type.value : uniform.type});
  }
  return types;
}

}  // namespace

ChoiceSpace space_of(const Variants& variants, Findings& findings) {
  ChoiceSpace space;
  for (const VariantOption& option : variants.options) space.sizes.push_back(option.values.size());
  for (const auto& [written, span] : variants.never) {
    std::string text = " " + fmt::to_string(fmt::join(split_words(written), " ")) + " ";
    for (const char* profile : {"es ", "core ", "compatibility "})
      text = replace_all(text, std::string("0 ") + profile, std::string("0") + profile);
    const std::vector<std::string_view> words = split_words(text);
    Choices choices;
    for (const std::string_view word : words) {
      std::vector<std::string> known;
      if (auto choice = find_choice(variants.options, word, known)) {
        choices.push_back(std::move(*choice));
      } else {
        findings.push_back({Rule::schema, fmt::format("'{}' is no choice of these variants", word), span});
        findings.back().suggest(word, closest(word, known));
      }
    }
    if (choices.size() == words.size()) space.never.push_back(std::move(choices));
  }
  return space;
}

Program make_program(const Shader& shader, const Target* target, Combination variant) {
  const Settings& settings = shader.entry.settings;
  Program program{target, std::move(variant), settings.defines, first_types(shader)};
  const auto undefine = [&](const std::string& name) {
    std::erase_if(program.defines, [&](const Define& define) { return define.name == name; });
  };
  for (size_t i = 0; i < program.variant.size(); ++i) {
    const VariantOption& option = settings.variants->options[i];
    const std::optional<std::string>& value = option.values[program.variant[i]];
    switch (option.kind) {
      case VariantOption::Kind::macro:
        undefine(option.name);
        if (value) program.defines.push_back({option.name, *value, option.span});
        break;
      case VariantOption::Kind::one_of:
        for (const auto& any : option.values) undefine(parse_define(*any).name);
        program.defines.push_back(parse_define(*value, option.span));
        break;
      case VariantOption::Kind::placeholder:
        program.placeholders.push_back({option.name, *value, option.span});
        break;
      case VariantOption::Kind::language:
        if (const auto language = parse_language(*value)) program.glsl_version = {*language, option.span};
        break;
    }
  }
  return program;
}

std::vector<Program> expand_programs(const Shader& shader, Findings& findings) {
  const Settings& settings = shader.entry.settings;
  std::optional<std::vector<Combination>> combinations{std::vector<Combination>(1)};
  if (const auto& given = settings.variants; given && !given->options.empty()) {
    const ChoiceSpace space = space_of(*given, findings);
    combinations = given->covers_pairs ? space.pairs(limits::variants) : space.all(limits::variants);
    if (!combinations) {
      findings.push_back(
          {Rule::limit_exceeded,
           fmt::format("the shader has more than {} variants{}", limits::variants,
                       given->covers_pairs ? ", or too many choices" : "; <cover>pairs</cover> builds far fewer"),
           given->options.back().span});
      return {};
    }
    if (combinations->empty())
      findings.push_back({Rule::schema, "this leaves no variant to build", given->never.back().span});
  }
  std::vector<Program> variants;
  for (Combination& combination : *combinations)
    variants.push_back(make_program(shader, nullptr, std::move(combination)));
  if (!settings.targets || settings.targets->empty()) return variants;
  std::vector<Program> programs;
  for (const Target* target : *settings.targets) {
    for (Program program : variants) {
      program.target = target;
      if (suits(program, variants)) programs.push_back(std::move(program));
    }
  }
  return programs;
}

}  // namespace shadertool::workspace
