#include "init/choose.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "lex/tokens.hpp"
#include "survey/values.hpp"

namespace shadertool::init {
namespace {

constexpr int most_repairs = 8;

std::string_view line_of(const Finding& finding) {
  const auto& lines = finding.span.file->lines();
  return lines.line_text(lines.line_of(finding.span.offset));
}

/// The macro under which an engine declares a variable, or empty if there is none.
std::string switch_of(const Engine& engine, const std::string& variable) {
  std::string found;
  for (const EngineStage& stage : engine.stages) {
    std::string_view macro;
    for (const lex::Token& token : lex::tokenize(stage.prelude)) {
      if (token.in_directive) macro = lists_word("else endif", token.text) ? "" : token.text;
      if (!token.in_directive && token == variable && lex::is_identifier(macro)) found = macro;
    }
  }
  return found;
}

/// One candidate, and the settings that are tried on it in turn.
class Attempt {
 public:
  Attempt(survey::Candidate candidate, const Settings& defaults, const survey::Scan& scan, const survey::CodeMap& map)
      : candidate_(std::move(candidate)), scan_(&scan), map_(&map) {
    const Settings stated = overlay(defaults, settings());
    has_stated_language_ = stated.glsl_version || stated.targets;
    if (candidate_.is_for_es && !has_stated_language_) settings().glsl_version = {essl_100};
    const std::vector<VariantOption> options = stated.variants.value_or(Variants{}).options;
    for (const survey::Source* source : candidate_.sources) {
      for (const auto& [name, slot] : source->symbols.placeholders) {
        if (find_named(stated.placeholders, name) == nullptr && find_named(options, name) == nullptr)
          untried_.try_emplace(name, survey::stand_in_values(name, slot, *source, scan));
      }
    }
  }

  [[nodiscard]] const ShaderEntry& entry() const { return candidate_.entry; }
  [[nodiscard]] const std::vector<const survey::Source*>& sources() const { return candidate_.sources; }

  /// False if there is nothing more to try.
  bool repair(const Trial& failed) {
    return ++repairs_ <= most_repairs &&
           (fill_placeholders(failed) || add_engine_switches(failed) || add_defines(failed) || change_language(failed));
  }

  /// Values that did not help are taken out again, so that the findings name what is missing.
  survey::Candidate finish(const Trial& last) && {
    if (std::ranges::any_of(settings().placeholders,
                            [&](const Placeholder& any) { return fails_beside(last, any.name); }))
      settings().placeholders = {};
    std::vector<std::string>& guesses = candidate_.entry.guesses;
    if (!settings().placeholders.empty()) guesses.emplace_back("the placeholders' values, which only let it compile");
    if (has_added_defines_) guesses.emplace_back("the defines, from the application's code where it states them");
    if (settings().glsl_version && !has_stated_language_)
      guesses.emplace_back(candidate_.is_for_es ? "the language, since it runs in a browser or on a phone"
                                                : "the language, as one in which it compiles");
    return std::move(candidate_);
  }

 private:
  Settings& settings() { return candidate_.entry.settings; }

  static bool fails_beside(const Trial& trial, const std::string& placeholder) {
    return std::ranges::any_of(trial.faults,
                               [&](const auto& fault) { return contains(line_of(fault.finding), placeholder); });
  }

  bool add_engine_switches(const Trial& failed) {
    const size_t before = settings().defines.size();
    for (const auto& undeclared : failed.shader.engine ? failed.undeclared() : std::map<std::string, Span>{}) {
      const std::string macro = switch_of(*failed.shader.engine, undeclared.first);
      if (macro.empty() || std::ranges::any_of(macro, is_lower) || find_named(settings().defines, macro) != nullptr)
        continue;
      settings().defines.push_back(parse_define(macro));
      candidate_.entry.guesses.push_back(fmt::format("{}, since the text uses '{}'", macro, undeclared.first));
    }
    return settings().defines.size() > before;
  }

  /// At first all of them, and then those on a line with an error.
  bool fill_placeholders(const Trial& failed) {
    const bool is_first = settings().placeholders.empty();
    bool changed = false;
    for (auto& [name, values] : untried_) {
      const bool is_engines = failed.shader.engine && find_named(failed.shader.engine->placeholders, name) != nullptr;
      if (values.empty() || is_engines || (!is_first && !fails_beside(failed, name))) continue;
      shadertool::add_defines(settings().placeholders, {{name, values.front()}});
      values.erase(values.begin());
      changed = true;
    }
    return changed;
  }

  /// GLSL ES refuses a macro in `#if` that is not defined.
  bool add_defines(const Trial& failed) {
    const size_t before = settings().defines.size();
    const auto language = failed.shader.programs.empty() ? std::nullopt : failed.shader.programs.front().language();
    const auto fails_in_directive = [](const auto& fault) { return trim(line_of(fault.finding)).starts_with('#'); };
    for (const survey::Source* source : candidate_.sources) {
      const auto add = [&](const std::string& name, std::optional<std::string> otherwise) {
        if (find_named(failed.shader.entry.settings.defines, name) != nullptr ||
            find_named(settings().defines, name) != nullptr || source->symbols.macros.contains(name) ||
            !lex::is_identifier(name) || std::ranges::any_of(name, is_lower))
          return;
        if (const auto found = survey::value_in_code(name, *source, *scan_, *map_); found || otherwise)
          settings().defines.push_back({name, found ? *found : *otherwise});
      };
      for (const auto& undeclared : failed.undeclared()) add(undeclared.first, std::nullopt);
      if (!language || !language->is_es() || std::ranges::none_of(failed.faults, fails_in_directive)) continue;
      for (const auto& [name, values] : source->symbols.switches) {
        if (!values.empty()) add(name, "0");
      }
    }
    has_added_defines_ |= settings().defines.size() > before;
    return settings().defines.size() > before;
  }

  bool change_language(const Trial& failed) {
    const Program* program = failed.shader.programs.empty() ? nullptr : &failed.shader.programs.front();
    if (has_stated_language_ || std::exchange(has_changed_language_, true) || program == nullptr || !program->build)
      return false;
    if (candidate_.is_for_es) {
      // One that has an `out` cannot be meant as 1.00.
      const bool is_newer = std::ranges::any_of(candidate_.sources, [](const survey::Source* source) {
        return source->symbols.identifiers.contains("out") && !source->symbols.identifiers.contains("varying") &&
               !source->symbols.identifiers.contains("gl_FragColor");
      });
      if (is_newer) settings().glsl_version = {Language{300, Profile::es}};
      return is_newer;
    }
    const auto& better = program->build->better_language;
    const Engine* engine = failed.shader.engine.get();
    const auto adds_text = [](const EngineStage& stage) { return !stage.prelude.empty(); };
    const bool is_fixed = engine != nullptr && engine->language && std::ranges::any_of(engine->stages, adds_text);
    if (!better || is_fixed) return false;
    settings().glsl_version = {*better};
    return true;
  }

  survey::Candidate candidate_;
  const survey::Scan* scan_;
  const survey::CodeMap* map_;
  /// For each placeholder, the values that are left.
  std::map<std::string, std::vector<std::string>> untried_;
  int repairs_ = 0;
  bool has_stated_language_ = false;
  bool has_changed_language_ = false;
  bool has_added_defines_ = false;
};

struct Progress {
  Chosen* result = nullptr;
  size_t candidate = 0;
  Attempt attempt;
};

}  // namespace

std::vector<Chosen> choose_candidates(const std::vector<survey::Proposal>& proposals, const survey::Scan& scan,
                                      const survey::CodeMap& map, Trials& trials) {
  std::vector<Chosen> chosen(proposals.size());
  const auto start = [&](Chosen& result, size_t candidate) {
    return Progress{&result, candidate, {result.proposal->candidates[candidate], trials.defaults, scan, map}};
  };
  std::vector<Progress> open;
  for (size_t i = 0; i < proposals.size(); ++i) {
    chosen[i].proposal = &proposals[i];
    open.push_back(start(chosen[i], 0));
  }
  while (!open.empty()) {
    std::vector<ShaderEntry> entries(open.size());
    std::ranges::transform(open, entries.begin(), [](const Progress& progress) { return progress.attempt.entry(); });
    std::vector<Trial> results = trials.run(std::move(entries));
    std::vector<Progress> next;
    for (size_t i = 0; i < open.size(); ++i) {
      auto& [result, candidate, attempt] = open[i];
      const bool is_sound = results[i].is_sound();
      if (!is_sound && attempt.repair(results[i])) {
        next.push_back(std::move(open[i]));
        continue;
      }
      const bool finds_more = candidate > result->proposal->fallback && result->trial.has_fault(Rule::missing_file) &&
                              !results[i].has_fault(Rule::missing_file) &&
                              attempt.sources() == result->candidate.sources;
      if (is_sound || finds_more || candidate == result->proposal->fallback) {
        result->candidate = std::move(attempt).finish(results[i]);
        result->trial = std::move(results[i]);
      }
      if (!is_sound && candidate + 1 < result->proposal->candidates.size())
        next.push_back(start(*result, candidate + 1));
    }
    open = std::move(next);
  }
  return chosen;
}

}  // namespace shadertool::init
