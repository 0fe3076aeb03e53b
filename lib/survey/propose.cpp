#include "survey/propose.hpp"

#include <map>
#include <utility>

#include "base/ranges.hpp"
#include "base/text.hpp"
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

class Proposer {
 public:
  Proposer(const Scan& scan, const CodeMap& map, const fs::path& root, const KnownEngines& engines)
      : maker_(scan, map, root, engines), map_(map), pairings_(find_pairings(map)) {
    for (const Source& source : scan.sources) {
      if (source.stage) by_stage_[*source.stage].push_back(&source);
    }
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
                      vertex.source->symbols.outputs == fragment.symbols.inputs,
                      CodeMap::unrelated - distance,
                      closeness(vertex.key, key),
                      vertex.is_shared};
      if (best.size() == most_guesses && rank <= best.rbegin()->first) continue;
      const bool feeds = !fragment.symbols.inputs.empty() &&
                         std::ranges::includes(vertex.source->symbols.identifiers, fragment.symbols.inputs);
      const bool extends_name = !vertex.key.stem.empty() && key.stem.starts_with(vertex.key.stem);
      if (feeds || (vertex.key.folder == key.folder && (only_pair || extends_name))) best.emplace(rank, vertex.source);
      if (best.size() > most_guesses) best.erase(std::prev(best.end()));
    }
    Sources guesses;
    for (const auto& ranked : best) guesses.push_back(ranked.second);
    return guesses;
  }

  void offer(const Sources& stages, Proposal& proposal, const std::string& guess = "") const {
    for (Candidate& candidate : maker_.make(stages)) {
      if (!guess.empty()) candidate.entry.guesses.push_back(guess);
      proposal.candidates.push_back(std::move(candidate));
    }
  }

  std::vector<Proposal> propose(const Source& anchor) {
    const auto& [stated, nearby, spare] = pairings_[&anchor];
    std::vector<Proposal> proposals;
    for (const Sources& stages : stated) offer(stages, proposals.emplace_back(Proposal{&anchor}));
    for (const Sources& vertex_stages : nearby) proposals.push_back(guess(anchor, vertex_stages));
    if (proposals.empty()) proposals.push_back(guess(anchor, {}));
    for (const Source* vertex : spare)
      offer({vertex, &anchor}, proposals.emplace_back(Proposal{.anchor = &anchor, .is_optional = true}),
            "the pairing, since the code names the two near each other");
    return proposals;
  }

  Sources stages_between(const Source& anchor) {
    Sources between;
    for (const Stage stage : {Stage::tess_control, Stage::tess_evaluation, Stage::geometry}) {
      if (const Source* source = namesake(anchor, stage)) between.push_back(source);
    }
    return between;
  }

  Proposal guess(const Source& anchor, const Sources& nearby) {
    Proposal proposal{&anchor};
    const Sources between = stages_between(anchor);
    const bool computes = anchor.stage == Stage::compute;
    const Source* certain = computes ? nullptr : namesake(anchor, Stage::vertex);
    const bool is_certain = certain != nullptr && certain->folder == anchor.folder;
    Sources vertex_stages = computes || is_certain ? Sources{} : guess_vertex_stages(anchor);
    if (certain != nullptr && !has(vertex_stages, certain)) vertex_stages.insert(vertex_stages.begin(), certain);
    std::erase_if(vertex_stages, [&](const Source* vertex) { return has(nearby, vertex); });
    vertex_stages.insert(vertex_stages.begin(), nearby.begin(),
                         nearby.begin() + std::min(std::ssize(nearby), std::ptrdiff_t{most_guesses}));
    bool is_alone_offered = false;
    const auto offer_alone = [&] {
      if (std::exchange(is_alone_offered, true)) return;
      if (nearby.empty()) proposal.fallback = proposal.candidates.size();
      offer({&anchor}, proposal, computes || anchor.symbols.inputs.empty() ? "" : "it has no vertex shader of its own");
    };
    for (const Source* vertex : vertex_stages) {
      const bool is_named = has(nearby, vertex) || vertex == certain;
      const bool is_made_for_it = vertex->symbols.outputs == anchor.symbols.inputs &&
                                  !by_stem_.contains({Stage::fragment, lowercase(vertex->stem)});
      if (!is_named && !is_made_for_it && maker_.is_fed_by_engine(anchor)) offer_alone();
      const std::string why = vertex == certain && is_certain ? ""
                              : has(nearby, vertex) ? "the pairing, since the code names the two near each other"
                                                    : "the vertex shader, as the nearest one that fits";
      Sources all{vertex};
      all.insert(all.end(), between.begin(), between.end());
      all.push_back(&anchor);
      if (!between.empty()) offer(all, proposal, why);
      offer({vertex, &anchor}, proposal, why);
    }
    // A pair that plainly belongs together stays together, so that its faults show.
    if (!is_certain) offer_alone();
    return proposal;
  }

  CandidateMaker maker_;
  const CodeMap& map_;
  std::map<const Source*, Pairings> pairings_;
  std::map<Stage, Sources> by_stage_;
  std::map<std::pair<Stage, std::string>, Sources> by_stem_;
  std::map<std::pair<Stage, std::string>, size_t> count_in_folder_;
  std::vector<VertexStage> vertex_stages_;
};

}  // namespace

std::vector<Proposal> propose_programs(const Scan& scan, const CodeMap& map, const fs::path& root,
                                       const KnownEngines& engines) {
  return Proposer(scan, map, root, engines).run();
}

}  // namespace shadertool::survey
