#include "survey/engines.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "host/syntax.hpp"
#include "model/basic_type.hpp"

namespace shadertool::survey {

KnownEngines::KnownEngines(std::vector<const Engine*> engines, bool is_given)
    : all_(std::move(engines)), is_given_(is_given) {
  for (const Engine* engine : all_) {
    for (const EngineStage& stage : engine->stages) {
      const std::string text = stage.prelude + "\n" + stage.epilogue;
      const size_t main = text.find("void main");
      if (main == std::string::npos) continue;
      const Symbols own = symbols_of(text);
      for (const std::string& function : symbols_of(text.substr(main)).called_functions) {
        if (!own.defined_functions.contains(function) && !own.macros.contains(function) && !parse_basic_type(function))
          entries_.push_back({engine, stage.stage, function});
      }
    }
  }
}

bool KnownEngines::may_be_called(std::string_view text) const {
  return contains(text, "vec") &&
         std::ranges::any_of(entries_, [&](const Entry& entry) { return contains(text, entry.function); });
}

std::pair<const Engine*, std::vector<Stage>> KnownEngines::caller_of(const Symbols& symbols,
                                                                     std::span<const FilePtr> code) const {
  const Engine* caller = nullptr;
  std::vector<Stage> stages;
  for (const auto& [engine, stage, function] : entries_) {
    if (!symbols.defined_functions.contains(function) || (caller != nullptr && caller != engine) || has(stages, stage))
      continue;
    if (caller == nullptr && !is_given_ && !has(shown_by(std::array{&symbols}), engine) && !has(named_in(code), engine))
      continue;
    caller = engine;
    stages.push_back(stage);
  }
  return {caller, stages};
}

std::vector<const Engine*> KnownEngines::shown_by(std::span<const Symbols* const> texts) const {
  const auto occurs = [&](const std::string& word) {
    return std::ranges::any_of(texts, [&](const Symbols* symbols) { return symbols->identifiers.contains(word); });
  };
  std::vector<const Engine*> shown = all_;
  std::erase_if(shown, [&](const Engine* engine) {
    return std::ranges::none_of(engine->signs, [&](const auto& sign) { return std::ranges::all_of(sign, occurs); });
  });
  return shown;
}

std::vector<const Engine*> KnownEngines::named_in(std::span<const FilePtr> code) const {
  std::vector<const Engine*> named = all_;
  std::erase_if(named, [&](const Engine* engine) {
    return engine->code_signs.empty() || std::ranges::none_of(code, [&](const FilePtr& file) {
             const auto [known, is_new] = is_named_.try_emplace({engine, file.get()});
             if (is_new)
               known->second = std::ranges::any_of(
                   engine->code_signs, [&](const std::string& sign) { return contains(file->text(), sign); });
             return known->second;
           });
  });
  return named;
}

std::vector<const Engine*> KnownEngines::bases_of(std::span<const Engine* const> engines) const {
  std::vector<const Engine*> bases = all_;
  std::erase_if(bases, [&](const Engine* base) {
    return std::ranges::none_of(engines, [&](const Engine* engine) { return engine->base == base->name; });
  });
  return bases;
}

bool runs_on_es(std::span<const FilePtr> owners, std::span<const FilePtr> code) {
  const auto is_script = [](const FilePtr& file) {
    const host::Syntax* syntax = host::syntax_of(file->path());
    return syntax != nullptr && syntax->has(host::regular_expressions);
  };
  const auto is_android = [](const FilePtr& file) { return contains(file->text(), "android.opengl"); };
  if (!owners.empty())
    return std::ranges::all_of(owners, [&](const FilePtr& file) { return is_script(file) || is_android(file); });
  const auto is_es = [&](const FilePtr& file) {
    return is_android(file) || (is_script(file) && has_part(file->text(), "webgl"));
  };
  const auto is_desktop = [&](const FilePtr& file) {
    return !is_script(file) && !is_android(file) && contains(file->text(), "ShaderSource");
  };
  return std::ranges::any_of(code, is_es) && std::ranges::none_of(code, is_desktop);
}

}  // namespace shadertool::survey
