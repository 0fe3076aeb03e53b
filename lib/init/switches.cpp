#include "init/switches.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/tokens.hpp"
#include "workspace/causes.hpp"

namespace shadertool::init {
namespace {

/// Up to here, every combination costs no more than pairs would.
constexpr size_t most_combinations = 16;
constexpr size_t most_switches = 128;
constexpr int most_rounds = 6;

/// The macros that the text, the entry or the engine decides.
survey::Names decided_macros(const Chosen& shader) {
  survey::Names names;
  const auto add = [&](const std::vector<Define>& defines) {
    for (const Define& define : defines) names.insert(define.name);
  };
  for (const survey::Source* source : shader.candidate.sources)
    names.insert(source->symbols.macros.begin(), source->symbols.macros.end());
  for (const StageEntry& stage : shader.candidate.entry.stages) add(stage.defines);
  const Settings& all = shader.trial.shader.entry.settings;
  add(all.defines);
  add(all.placeholders);
  // What this run has made up to get a first build is still open.
  for (const auto* guessed :
       {&shader.candidate.entry.settings.defines, &shader.candidate.entry.settings.placeholders}) {
    for (const Define& define : *guessed) names.erase(define.name);
  }
  if (const Engine* engine = shader.trial.shader.engine.get()) {
    add(engine->placeholders);
    for (const EngineMode& mode : engine->modes) add(mode.defines);
    for (const EngineStage& stage : engine->stages) {
      add(stage.defines);
      names.merge(survey::symbols_of(stage.prelude).macros);
    }
  }
  return names;
}

/// The first value of each is the one that the shader has without variants.
std::vector<VariantOption> options_of(const Chosen& shader) {
  survey::Symbols all;
  for (const survey::Source* source : shader.candidate.sources) all.merge(source->symbols);
  const survey::Names decided = decided_macros(shader);
  const Settings& own = shader.candidate.entry.settings;
  std::vector<VariantOption> options;
  for (const auto& [name, values] : all.switches) {
    const bool is_macro = lex::is_identifier(name);
    const Define* first = find_named(is_macro ? own.defines : own.placeholders, name);
    if (decided.contains(name) || (!is_macro && first == nullptr) || options.size() == most_switches) continue;
    VariantOption option{name, {}, {}, is_macro ? VariantOption::Kind::macro : VariantOption::Kind::placeholder};
    const bool is_flag = first == nullptr && (values.empty() || values == std::set{0, 1});
    option.values.push_back(is_flag ? std::nullopt : std::optional(first != nullptr ? first->value : "0"));
    for (const int value : is_flag ? std::set{1} : values) {
      if (!has(option.values, std::to_string(value))) option.values.emplace_back(std::to_string(value));
    }
    if (option.values.size() > 1) options.push_back(std::move(option));
  }
  return options;
}

ShaderEntry with_variants(ShaderEntry entry, Variants variants) {
  size_t combinations = 1;
  for (const VariantOption& option : variants.options) {
    combinations = std::min(combinations * option.values.size(), most_combinations + 1);
    std::erase_if(option.kind == VariantOption::Kind::macro ? entry.settings.defines : entry.settings.placeholders,
                  [&](const Define& define) { return define.name == option.name; });
  }
  variants.covers_pairs = combinations > most_combinations && variants.options.size() > 2;
  entry.settings.variants = std::move(variants);
  return entry;
}

bool mends_first_fault(const Trial& with, const Trial& without) {
  return !without.faults.empty() && std::ranges::none_of(with.faults, [&](const auto& fault) {
    return fault_key(fault.finding) == fault_key(without.faults.front().finding);
  });
}

class SwitchFinder {
 public:
  SwitchFinder(std::vector<Chosen>& shaders, Trials& trials) : trials_(trials) {
    for (Chosen& shader : shaders) {
      if (auto options = options_of(shader); !options.empty() && !shader.trial.shader.entry.settings.variants)
        plans_.push_back({&shader, {std::move(options)}});
    }
  }

  std::vector<RefusedChoice> run() && {
    find_required();
    try_alone();
    for (int round = 0; round < most_rounds && !plans_.empty(); ++round) try_together(round + 2 >= most_rounds);
    std::vector<RefusedChoice> refused;
    for (auto& entry : refused_) refused.push_back(std::move(entry.second));
    return refused;
  }

 private:
  struct Plan {
    Chosen* shader = nullptr;
    Variants variants;
    /// The macros of which it needs one to build at all.
    VariantOption required{.kind = VariantOption::Kind::one_of};

    [[nodiscard]] ShaderEntry entry_with(const VariantOption& option, size_t value) const {
      Variants only{{option}};
      only.options.front().values = {option.values[value]};
      if (!required.values.empty())
        only.options.push_back({.values = {required.values.front()}, .kind = required.kind});
      return with_variants(shader->candidate.entry, std::move(only));
    }
  };

  void refuse(const std::string& choices, const Trial& trial, const Finding* why = nullptr) {
    if (why == nullptr && trial.faults.empty()) return;
    const Finding& cause = why != nullptr ? *why : trial.faults.front().finding;
    refused_.try_emplace(choices + fault_key(cause), RefusedChoice{choices, cause})
        .first->second.shaders.push_back(trial.shader.entry.name.value);
  }

  /// A shader that fails without any switch may need one of them.
  void find_required() {
    std::vector<ShaderEntry> entries;
    const auto is_tried = [](const Plan& plan, const VariantOption& option) {
      return !plan.shader->trial.is_sound() && !option.values.front();
    };
    for (const Plan& plan : plans_) {
      for (const VariantOption& option : plan.variants.options) {
        if (is_tried(plan, option)) entries.push_back(plan.entry_with(option, 1));
      }
    }
    const std::vector<Trial> results = trials_.run(std::move(entries));
    auto result = results.begin();
    for (Plan& plan : plans_) {
      // One that mends the first fault and has another is a rival of the required ones, and cannot join them.
      std::map<std::string, const Trial*> rivals;
      std::erase_if(plan.variants.options, [&](const VariantOption& option) {
        if (!is_tried(plan, option)) return false;
        const Trial& trial = *result++;
        if (trial.is_sound()) {
          plan.required.values.emplace_back(option.name);
        } else if (mends_first_fault(trial, plan.shader->trial)) {
          rivals[option.name] = &trial;
        }
        return trial.is_sound() || rivals.contains(option.name);
      });
      for (const auto& [name, trial] : rivals) refuse(name, *trial);
    }
    std::erase_if(plans_,
                  [](const Plan& plan) { return !plan.shader->trial.is_sound() && plan.required.values.empty(); });
  }

  void try_alone() {
    std::vector<ShaderEntry> entries;
    for (const Plan& plan : plans_) {
      for (const VariantOption& option : plan.variants.options) {
        for (size_t value = 1; value < option.values.size(); ++value) entries.push_back(plan.entry_with(option, value));
      }
    }
    const std::vector<Trial> results = trials_.run(std::move(entries));
    auto result = results.begin();
    for (Plan& plan : plans_) {
      for (VariantOption& option : plan.variants.options) {
        const VariantOption tried = option;
        option.values.resize(1);
        for (size_t value = 1; value < tried.values.size(); ++value, ++result)
          result->is_sound() ? option.values.push_back(tried.values[value]) : refuse(tried.label(value), *result);
      }
      std::erase_if(plan.variants.options, [](const VariantOption& option) { return option.values.size() == 1; });
      if (!plan.required.values.empty()) plan.variants.options.insert(plan.variants.options.begin(), plan.required);
    }
  }

  /// Rules out the choices that fail together. `is_last` drops one of their options instead.
  void exclude(Plan& plan, const Trial& trial, bool is_last) {
    std::set<size_t> dropped;
    for (const auto& fault : trial.faults) {
      if (fault.programs.empty()) continue;
      const workspace::Combination& failing = trial.shader.programs[fault.programs.front()].variant;
      const auto cause = plan.variants.options.size() > 2 && fault.cause
                             ? fault.cause
                             : workspace::common_cause(trial.shader, fault.programs);
      std::vector<std::string> labels;
      size_t last = 0;
      for (size_t option = 0; option < failing.size(); ++option) {
        const bool matters =
            !cause || cause->empty() || std::ranges::count(*cause, option, &workspace::Choice::option) > 0;
        if (!matters || (failing[option] == 0 && plan.variants.options[option].kind != VariantOption::Kind::one_of))
          continue;
        labels.push_back(plan.variants.options[option].label(failing[option]));
        last = option;
      }
      const std::string choices = fmt::to_string(fmt::join(labels, " "));
      if (labels.empty() || std::ranges::count(plan.variants.never, choices, &Located<std::string>::value) > 0)
        continue;
      refuse(choices, trial, &fault.finding);
      if (is_last) dropped.insert(last);
      plan.variants.never.push_back({choices, plan.shader->candidate.entry.name.span});
    }
    for (auto option = dropped.rbegin(); option != dropped.rend(); ++option) drop(plan.variants, *option);
  }

  static void drop(Variants& variants, size_t index) {
    const VariantOption& option = variants.options[index];
    for (size_t value = 0; value < option.values.size(); ++value)
      std::erase_if(variants.never,
                    [&](const auto& choices) { return lists_word(choices.value, option.label(value)); });
    variants.options.erase(variants.options.begin() + static_cast<std::ptrdiff_t>(index));
  }

  void try_together(bool is_last) {
    std::erase_if(plans_, [](const Plan& plan) { return plan.variants.options.empty(); });
    std::vector<ShaderEntry> entries(plans_.size());
    std::ranges::transform(plans_, entries.begin(),
                           [](const Plan& plan) { return with_variants(plan.shader->candidate.entry, plan.variants); });
    std::vector<Trial> results = trials_.run(entries);
    std::vector<Plan> open;
    for (size_t i = 0; i < plans_.size(); ++i) {
      if (results[i].is_sound()) {
        plans_[i].shader->candidate.entry = std::move(entries[i]);
        plans_[i].shader->candidate.entry.guesses.emplace_back("the variants, from the switches that the text tests");
        plans_[i].shader->trial = std::move(results[i]);
      } else {
        exclude(open.emplace_back(std::move(plans_[i])), results[i], is_last);
      }
    }
    plans_ = std::move(open);
  }

  Trials& trials_;
  std::vector<Plan> plans_;
  std::map<std::string, RefusedChoice> refused_;
};

}  // namespace

std::vector<RefusedChoice> add_switches(std::vector<Chosen>& shaders, Trials& trials) {
  return SwitchFinder(shaders, trials).run();
}

}  // namespace shadertool::init
