#include "survey/propose.hpp"

#include <map>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "survey/pairings.hpp"

namespace shadertool::survey {
namespace fs = std::filesystem;
namespace {

using Sources = std::vector<const Source*>;

constexpr size_t most_guesses = 3;

size_t shared_length(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

/// What comparisons need of a source's name, worked out once.
struct NameKey {
  explicit NameKey(const Source& source) : folder(source.folder / ""), stem(lowercase(source.stem)) {}

  std::string folder;
  std::string stem;
};

/// Grows with how much of their folders, and then of their stems, two sources share.
std::pair<size_t, size_t> closeness(const NameKey& a, const NameKey& b) {
  constexpr size_t longest_by_chance = 2;
  const size_t stem = shared_length(a.stem, b.stem);
  return {shared_length(a.folder, b.folder) + (a.folder == b.folder ? 1 : 0),
          stem > longest_by_chance || stem == std::min(a.stem.size(), b.stem.size()) ? stem : 0};
}

std::pair<size_t, size_t> closeness(const Source& a, const Source& b) { return closeness(NameKey(a), NameKey(b)); }

class Proposer {
 public:
  Proposer(const Scan& scan, const CodeMap& map, const fs::path& root, const std::vector<const Engine*>& engines)
      : root_(files::normal_path(root)), engines_(engines), map_(map), pairings_(find_pairings(map)) {
    for (const Source& source : scan.sources) (source.stage ? by_stage_[*source.stage] : libraries_).push_back(&source);
    for (const auto& [stage, sources] : by_stage_) {
      for (const Source* source : sources) {
        const NameKey key(*source);
        by_stem_[{stage, key.stem}].push_back(source);
        ++count_in_folder_[{stage, key.folder}];
      }
    }
    for (const Source* vertex : by_stage_[Stage::vertex]) {
      const NameKey key(*vertex);
      if (!vertex->is_combined)
        vertex_stages_.push_back({vertex, key, !by_stem_.contains({Stage::fragment, key.stem})});
    }
  }

  std::vector<Proposal> run() {
    std::vector<Proposal> proposals;
    for (const Stage stage : {Stage::fragment, Stage::compute}) {
      for (const Source* anchor : by_stage_[stage]) append(proposals, propose(*anchor));
    }
    return proposals;
  }

 private:
  struct VertexStage {
    const Source* source = nullptr;
    NameKey key;
    /// One without a fragment shader of its own name is there to be shared.
    bool is_shared = false;
  };

  /// The source of `stage` with the anchor's stem: beside it, or else the only one anywhere.
  const Source* namesake(const Source& anchor, Stage stage) {
    Sources same_stem;
    for (const Source* source : by_stem_[{stage, lowercase(anchor.stem)}]) {
      if (source->is_combined == anchor.is_combined) same_stem.push_back(source);
    }
    const auto beside = std::ranges::find(same_stem, anchor.folder, &Source::folder);
    if (beside != same_stem.end()) return *beside;
    return stage == Stage::vertex && same_stem.size() == 1 && !anchor.stem.empty() ? same_stem.front() : nullptr;
  }

  /// The vertex shaders that may feed a fragment shader of another name, nearest first.
  Sources guess_vertex_stages(const Source& fragment) {
    const NameKey key(fragment);
    const bool only_pair =
        count_in_folder_[{Stage::vertex, key.folder}] == 1 && count_in_folder_[{Stage::fragment, key.folder}] == 1;
    using Rank = std::tuple<bool, size_t, bool, size_t, std::pair<size_t, size_t>, bool>;
    std::multimap<Rank, const Source*, std::greater<>> best;
    const auto holder = map_.holder(fragment);
    for (const VertexStage& vertex : vertex_stages_) {
      const auto other_holder = holder ? map_.holder(*vertex.source) : std::nullopt;
      const size_t distance = other_holder ? map_.distance(*holder, *other_holder) : CodeMap::unrelated;
      const Rank rank{distance == 0,
                      shared_folders(key.folder, vertex.key.folder),
                      vertex.source->outputs == fragment.inputs,
                      CodeMap::unrelated - distance,
                      closeness(vertex.key, key),
                      vertex.is_shared};
      if (best.size() == most_guesses && rank <= best.rbegin()->first) continue;
      const bool feeds = !fragment.inputs.empty() && std::ranges::includes(vertex.source->identifiers, fragment.inputs);
      const bool extends_name = !vertex.key.stem.empty() && key.stem.starts_with(vertex.key.stem);
      if (feeds || (vertex.key.folder == key.folder && (only_pair || extends_name))) best.emplace(rank, vertex.source);
      if (best.size() > most_guesses) best.erase(std::prev(best.end()));
    }
    Sources guesses;
    for (const auto& ranked : best) guesses.push_back(ranked.second);
    return guesses;
  }

  void offer(const Sources& sources, Proposal& proposal) const {
    if (const Engine* engine = recognize_engine(sources))
      proposal.candidates.push_back(make_candidate(sources, engine));
    proposal.candidates.push_back(make_candidate(sources, nullptr));
  }

  std::vector<Proposal> propose(const Source& anchor) {
    const auto& [stated, nearby, spare] = pairings_[&anchor];
    std::vector<Proposal> proposals;
    for (const Sources& stages : stated) offer(stages, proposals.emplace_back(Proposal{&anchor}));
    for (const Sources& vertex_stages : nearby) proposals.push_back(guess(anchor, vertex_stages));
    if (proposals.empty()) proposals.push_back(guess(anchor, {}));
    for (const Source* vertex : spare)
      offer({vertex, &anchor}, proposals.emplace_back(Proposal{.anchor = &anchor, .is_optional = true}));
    return proposals;
  }

  Proposal guess(const Source& anchor, const Sources& nearby) {
    Proposal proposal{&anchor};
    Sources between;
    for (const Stage stage : {Stage::tess_control, Stage::tess_evaluation, Stage::geometry}) {
      if (const Source* source = namesake(anchor, stage)) between.push_back(source);
    }
    const bool computes = anchor.stage == Stage::compute;
    const Source* certain = computes ? nullptr : namesake(anchor, Stage::vertex);
    const bool is_certain = certain != nullptr && certain->folder == anchor.folder;
    Sources vertex_stages = computes || is_certain ? Sources{} : guess_vertex_stages(anchor);
    if (certain != nullptr && !has(vertex_stages, certain)) vertex_stages.insert(vertex_stages.begin(), certain);
    std::erase_if(vertex_stages, [&](const Source* vertex) { return has(nearby, vertex); });
    vertex_stages.insert(vertex_stages.begin(), nearby.begin(),
                         nearby.begin() + std::min(std::ssize(nearby), std::ptrdiff_t{most_guesses}));
    for (const Source* vertex : vertex_stages) {
      Sources all{vertex};
      all.insert(all.end(), between.begin(), between.end());
      all.push_back(&anchor);
      if (!between.empty()) offer(all, proposal);
      offer({vertex, &anchor}, proposal);
    }
    // A pair that plainly belongs together stays together, so that its faults show.
    if (!is_certain) {
      if (nearby.empty()) proposal.fallback = proposal.candidates.size();
      offer({&anchor}, proposal);
    }
    return proposal;
  }

  [[nodiscard]] const Engine* recognize_engine(const Sources& sources) const {
    const auto occurs = [&](const std::string& word) {
      return std::ranges::any_of(sources, [&](const Source* source) { return source->identifiers.contains(word); });
    };
    for (const Engine* engine : engines_) {
      const bool shows =
          std::ranges::any_of(engine->signs, [&](const auto& sign) { return std::ranges::all_of(sign, occurs); });
      if (shows && engine->combined_stages == sources.back()->is_combined) return engine;
    }
    return nullptr;
  }

  /// Adds the libraries that define what `source` calls. With a prototype, a library is a unit of its own; without one,
  /// the engine must be pasting it in front.
  void add_libraries(const Source& source, Names& defined, StageEntry& stage, Sources& used) const {
    defined.insert(source.defined_functions.begin(), source.defined_functions.end());
    for (const std::string& function : source.called_functions) {
      const Source* best = nullptr;
      for (const Source* library : libraries_) {
        const bool offers = !defined.contains(function) && library->defined_functions.contains(function);
        const bool is_near = source.prototypes.contains(function) || library->folder == source.folder;
        if (offers && is_near && (best == nullptr || closeness(*library, source) > closeness(*best, source)))
          best = library;
      }
      if (best == nullptr) continue;
      used.push_back(best);
      add_libraries(*best, defined, stage, used);
      (source.prototypes.contains(function) ? stage.files : stage.preludes).push_back(best->file);
    }
  }

  [[nodiscard]] Candidate make_candidate(const Sources& sources, const Engine* engine) const {
    const Source& anchor = *sources.back();
    Candidate candidate{{{name_of(anchor), anchor.file.span}}, sources};
    if (engine != nullptr) candidate.entry.settings.engine = {engine->name, anchor.file.span};
    for (const Source* source : sources) {
      StageEntry stage{*source->stage, {source->file}};
      if (!source->selector.empty() && (engine == nullptr || !engine->combined_stages))
        stage.defines.push_back(parse_define(source->selector));
      Names defined;
      add_libraries(*source, defined, stage, candidate.sources);
      candidate.entry.stages.push_back(std::move(stage));
    }
    return candidate;
  }

  /// Its path from the root, without what all shaders of its kind have in theirs.
  [[nodiscard]] std::string name_of(const Source& anchor) const {
    fs::path name = (root_ == "." ? anchor.folder : anchor.folder.lexically_relative(root_)).lexically_normal();
    if (name == "." || name.native().starts_with("..")) name.clear();
    if (name.extension() == ".shader") name.replace_extension();
    if (!anchor.stem.empty() && lowercase(name.filename().string()) != lowercase(anchor.stem)) name /= anchor.stem;
    return name.empty() ? "shader" : name.string();
  }

  fs::path root_;
  const std::vector<const Engine*>& engines_;
  const CodeMap& map_;
  std::map<const Source*, Pairings> pairings_;
  std::map<Stage, Sources> by_stage_;
  Sources libraries_;
  std::map<std::pair<Stage, std::string>, Sources> by_stem_;
  std::map<std::pair<Stage, std::string>, size_t> count_in_folder_;
  std::vector<VertexStage> vertex_stages_;
};

}  // namespace

std::vector<Proposal> propose_programs(const Scan& scan, const CodeMap& map, const fs::path& root,
                                       const std::vector<const Engine*>& engines) {
  return Proposer(scan, map, root, engines).run();
}

}  // namespace shadertool::survey
