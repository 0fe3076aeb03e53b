#include "survey/pairings.hpp"

#include <set>
#include <span>

#include "base/ranges.hpp"

namespace shadertool::survey {
namespace {

using References = std::span<const Reference>;
using PairingsByAnchor = std::map<const Source*, Pairings>;

constexpr size_t most_lines_apart = 6;

/// A name that fits several stages has none.
std::optional<Stage> stage_of(const Reference& reference) {
  const auto stage = reference.sources.front()->stage;
  return std::ranges::all_of(reference.sources, [&](const Source* source) { return source->stage == stage; })
             ? stage
             : std::nullopt;
}

/// Of the sources that one name fits, that in the anchor's folder, or in the same branch of an `#if`.
const Source* partner_of(const Source& anchor, const Reference& reference) {
  const auto number = [](const Source& source) {
    return source.file.variable.substr(std::min(source.file.variable.find('#'), source.file.variable.size()));
  };
  return *std::ranges::max_element(reference.sources, {}, [&](const Source* source) {
    return std::pair(shared_folders(anchor.file.path.native(), source->file.path.native()),
                     number(*source) == number(anchor));
  });
}

/// False, with nothing added, unless the group falls into whole programs.
bool add_stated(References group, PairingsByAnchor& pairings) {
  std::vector<std::map<Stage, const Reference*>> programs(1);
  for (const Reference& reference : group) {
    const auto stage = stage_of(reference);
    if (!stage || stage == Stage::compute) return false;
    if (programs.back().contains(*stage)) programs.emplace_back();
    programs.back()[*stage] = &reference;
  }
  const auto is_whole = [](const auto& program) {
    return program.contains(Stage::vertex) && program.contains(Stage::fragment);
  };
  if (!std::ranges::all_of(programs, is_whole)) return false;
  for (const auto& program : programs) {
    for (const Source* anchor : program.at(Stage::fragment)->sources) {
      std::vector<const Source*> stages;
      stages.reserve(program.size());
      for (const auto& part : program)
        stages.push_back(part.first == Stage::fragment ? anchor : partner_of(*anchor, *part.second));
      if (!has(pairings[anchor].stated, stages)) pairings[anchor].stated.push_back(std::move(stages));
    }
  }
  return true;
}

/// Those of `stage` among the few references to each side, first on the side where the file usually has them.
std::vector<const Reference*> neighbors(References all, size_t index, Stage stage) {
  constexpr size_t farthest = 3;
  const bool leads = (stage_of(all.front()) == Stage::fragment) == (stage == Stage::fragment);
  const bool is_only_one = all.size() <= 2 * farthest && std::ranges::count(all, stage, stage_of) == 1;
  std::vector<const Reference*> found;
  for (const bool before : {leads, !leads}) {
    for (size_t step = 1; step <= (is_only_one ? all.size() : farthest); ++step) {
      const size_t other = before ? index - step : index + step;
      if (other >= all.size() || stage_of(all[other]) != stage) continue;
      if (is_only_one ||
          std::max(all[other].line, all[index].line) - std::min(all[other].line, all[index].line) <= most_lines_apart)
        found.push_back(&all[other]);
    }
  }
  return found;
}

/// The one vertex shader that a file's base class names.
const Reference* inherited_vertex_stage(const CodeMap& map, size_t file) {
  const Reference* found = nullptr;
  for (const size_t other : map.near_files(file)) {
    for (const Reference& reference : map.references()[other]) {
      if (stage_of(reference) != Stage::vertex || (found != nullptr && found->sources == reference.sources)) continue;
      if (found != nullptr) return nullptr;
      found = &reference;
    }
    if (found != nullptr) break;
  }
  return found;
}

/// Returns the vertex shader that it takes first, if any.
const Reference* add_nearby(const CodeMap& map, size_t file, size_t index, PairingsByAnchor& pairings) {
  const References all = map.references()[file];
  std::vector<const Reference*> vertices = neighbors(all, index, Stage::vertex);
  const auto namesake = std::ranges::find(vertices, all[index].sources.front()->stem,
                                          [](const Reference* any) { return any->sources.front()->stem; });
  if (namesake != vertices.end()) std::rotate(vertices.begin(), namesake, namesake + 1);
  if (const Reference* inherited =
          vertices.empty() && !all[index].sources.front()->is_embedded ? inherited_vertex_stage(map, file) : nullptr)
    vertices.push_back(inherited);
  if (vertices.empty()) return nullptr;
  for (const Source* anchor : all[index].sources) {
    std::vector<const Source*> sources(vertices.size());
    std::ranges::transform(vertices, sources.begin(),
                           [&](const Reference* vertex) { return partner_of(*anchor, *vertex); });
    auto& known = pairings[anchor].nearby;
    if (std::ranges::none_of(known, [&](const auto& other) { return other.front() == sources.front(); }))
      known.push_back(std::move(sources));
  }
  return vertices.front();
}

void add_file(const CodeMap& map, size_t file, PairingsByAnchor& pairings) {
  const References all = map.references()[file];
  std::set<const Source*> taken;
  for (size_t first = 0, end = 0; first < all.size(); first = end) {
    for (end = first + 1; end < all.size() && all[first].group && all[end].group == all[first].group;) ++end;
    const bool is_stated = add_stated(all.subspan(first, end - first), pairings);
    for (size_t index = first; index < end; ++index) {
      const Reference* used = is_stated                                 ? &all[index]
                              : stage_of(all[index]) == Stage::fragment ? add_nearby(map, file, index, pairings)
                                                                        : nullptr;
      if (used != nullptr) taken.insert(used->sources.front());
    }
  }
  for (size_t index = 0; index < all.size(); ++index) {
    if (stage_of(all[index]) != Stage::vertex || !taken.insert(all[index].sources.front()).second) continue;
    const std::vector<const Reference*> fragments = neighbors(all, index, Stage::fragment);
    for (const Source* anchor : fragments.empty() ? std::vector<const Source*>{} : fragments.front()->sources)
      pairings[anchor].spare.push_back(partner_of(*anchor, all[index]));
  }
}

}  // namespace

std::map<const Source*, Pairings> find_pairings(const CodeMap& map) {
  PairingsByAnchor pairings;
  for (size_t file = 0; file < map.references().size(); ++file) add_file(map, file, pairings);
  return pairings;
}

}  // namespace shadertool::survey
