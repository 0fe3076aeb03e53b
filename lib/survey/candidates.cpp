#include "survey/candidates.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"

namespace shadertool::survey {
namespace fs = std::filesystem;

CandidateMaker::CandidateMaker(const Scan& scan, const CodeMap& map, const fs::path& root, const KnownEngines& engines)
    : scan_(scan),
      map_(map),
      root_(files::normal_path(root)),
      engines_(engines),
      named_engines_(engines.named_in(scan.code)),
      runs_on_es_(runs_on_es({}, scan.code)) {
  for (const Source& source : scan.sources) {
    if (!source.stage) libraries_.push_back(&source);
  }
}

std::vector<FilePtr> CandidateMaker::owners_of(const Source& source) const {
  std::vector<FilePtr> files;
  for (const size_t owner : map_.owners(source)) files.push_back(scan_.code[owner]);
  return files;
}

std::vector<const Engine*> CandidateMaker::engines_for(const Sources& stages) const {
  const Source& anchor = *stages.back();
  if (engines_.given() != nullptr) return {engines_.given()};
  if (anchor.caller != nullptr) return {anchor.caller};
  std::vector<const Symbols*> texts(stages.size());
  std::ranges::transform(stages, texts.begin(), [](const Source* source) { return &source->symbols; });
  std::vector<const Engine*> likely = engines_.named_in(owners_of(anchor));
  const std::vector<const Engine*> shown = engines_.shown_by(texts);
  // An engine's text could break a shader that only happens to share some words with it.
  std::ranges::copy_if(shown, std::back_inserter(likely), [&](const Engine* engine) {
    const bool adds_text =
        std::ranges::any_of(engine->stages, [](const auto& stage) { return !stage.prelude.empty(); });
    return !adds_text || engine->code_signs.empty() || scan_.code.empty() || has(named_engines_, engine);
  });
  likely.push_back(nullptr);
  append(likely, shown);
  append(likely, named_engines_);
  append(likely, engines_.bases_of(named_engines_));
  std::vector<const Engine*> engines;
  for (const Engine* engine : likely) {
    const auto has_main = [](const EngineStage& stage) {
      return contains(stage.prelude + stage.epilogue, "void main");
    };
    const bool fits = engine == nullptr ||
                      (engine->combined_stages == anchor.is_combined && std::ranges::none_of(engine->stages, has_main));
    if (fits && !has(engines, engine)) engines.push_back(engine);
  }
  return engines;
}

bool CandidateMaker::is_fed_by_engine(const Source& fragment) const {
  const Engine* engine = engines_for({&fragment}).front();
  return engine != nullptr && engine->default_outputs &&
         std::ranges::all_of(fragment.symbols.inputs, [&](const std::string& input) {
           return find_named(*engine->default_outputs, input) != nullptr;
         });
}

Candidate CandidateMaker::make_plain(const Sources& stages, const Engine* engine) const {
  const Source& anchor = *stages.back();
  const std::vector<FilePtr> owners = owners_of(anchor);
  Candidate candidate{
      {{name_of(anchor), anchor.file.span}}, stages, owners.empty() ? runs_on_es_ : runs_on_es(owners, {})};
  ShaderEntry& entry = candidate.entry;
  if (engine != nullptr && engine != engines_.given()) {
    entry.settings.engine = {engine->name, anchor.file.span};
    entry.guesses.emplace_back("the engine, from the words in the shaders and the code");
  }
  for (const Source* source : stages) {
    StageEntry& stage = entry.stages.emplace_back(StageEntry{*source->stage, {source->file}});
    if (!source->selector.empty() && (engine == nullptr || !engine->combined_stages))
      stage.defines.push_back(parse_define(source->selector));
  }
  const bool is_unversioned =
      std::ranges::all_of(stages, [](const Source* source) { return source->symbols.version.empty(); });
  candidate.is_for_es &= is_unversioned && (engine == nullptr || !engine->language);
  return candidate;
}

/// With a prototype, a library is a unit of its own; without one, the engine must be pasting it in front.
void CandidateMaker::add_libraries(const Source& source, Names& defined, StageEntry& stage,
                                   Candidate& candidate) const {
  const Symbols& symbols = source.symbols;
  defined.insert(symbols.defined_functions.begin(), symbols.defined_functions.end());
  defined.insert(symbols.macros.begin(), symbols.macros.end());
  for (const std::string& function : symbols.called_functions) {
    const bool is_declared = symbols.prototypes.contains(function);
    // What another file includes is rather a part of that one than a unit.
    const auto nearness = [&](const Source* library) {
      return std::tuple(!scan_.included.contains(library->title()), library->symbols.version == symbols.version,
                        shared_folders(library->file.path.native(), source.file.path.native()));
    };
    const Source* best = nullptr;
    for (const Source* library : defined.contains(function) ? Sources{} : libraries_) {
      const bool offers =
          library->symbols.defined_functions.contains(function) && (is_declared || library->folder == source.folder);
      if (offers && (best == nullptr || nearness(library) > nearness(best))) best = library;
    }
    if (best == nullptr) continue;
    candidate.sources.push_back(best);
    add_libraries(*best, defined, stage, candidate);
    (is_declared ? stage.files : stage.preludes).push_back(best->file);
    candidate.entry.guesses.push_back(
        fmt::format("{} is added, since it defines '{}'", best->file.path.filename().string(), function));
  }
}

std::vector<Candidate> CandidateMaker::make(const Sources& stages) const {
  std::vector<Candidate> candidates;
  for (const Engine* engine : engines_for(stages)) {
    Candidate helped = candidates.emplace_back(make_plain(stages, engine));
    for (size_t i = 0; i < stages.size(); ++i) {
      Names defined;
      add_libraries(*stages[i], defined, helped.entry.stages[i], helped);
    }
    if (helped.sources.size() > stages.size()) candidates.push_back(std::move(helped));
  }
  return candidates;
}

/// Its path from the root, without what all shaders of its kind have in theirs.
std::string CandidateMaker::name_of(const Source& anchor) const {
  fs::path name = (root_ == "." ? anchor.folder : anchor.folder.lexically_relative(root_)).lexically_normal();
  if (name == "." || name.native().starts_with("..")) name.clear();
  if (name.extension() == ".shader") name.replace_extension();
  if (!anchor.stem.empty() && lowercase(name.filename().string()) != lowercase(anchor.stem)) name /= anchor.stem;
  return name.empty() ? "shader" : name.string();
}

}  // namespace shadertool::survey
