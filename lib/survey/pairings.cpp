#include "survey/pairings.hpp"

#include <span>

#include "base/ranges.hpp"

namespace shadertool::survey {
namespace {

using References = std::span<const Reference>;
using PairingsByAnchor = std::map<const Source*, Pairings>;

constexpr size_t most_lines_apart = 6;

/// A file that holds several stages has none.
std::optional<Stage> stage_of(const Reference& reference) {
  const Source& first = *reference.sources.front();
  return first.is_combined ? std::nullopt : first.stage;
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
      for (const auto& part : program)
        stages.push_back(part.first == Stage::fragment ? anchor : partner_of(*anchor, *part.second));
      if (!has(pairings[anchor].stated, stages)) pairings[anchor].stated.push_back(std::move(stages));
    }
  }
  return true;
}

void add_nearby(References all, size_t index, PairingsByAnchor& pairings) {
  const auto is_near = [&](size_t other) {
    return other < all.size() &&
           std::max(all[other].line, all[index].line) - std::min(all[other].line, all[index].line) <= most_lines_apart;
  };
  // A file names the two in the same order throughout.
  const bool vertex_leads = stage_of(all.front()) != Stage::fragment;
  constexpr size_t farthest = 3;
  for (const bool before : {vertex_leads, !vertex_leads}) {
    for (size_t step = 1; step <= farthest; ++step) {
      const size_t other = before ? index - step : index + step;
      if (!is_near(other) || stage_of(all[other]) != Stage::vertex) continue;
      for (const Source* anchor : all[index].sources) {
        const Source* vertex = partner_of(*anchor, all[other]);
        if (!has(pairings[anchor].nearby, vertex)) pairings[anchor].nearby.push_back(vertex);
      }
    }
  }
}

}  // namespace

std::map<const Source*, Pairings> find_pairings(const CodeMap& map) {
  PairingsByAnchor pairings;
  for (const References all : map.references()) {
    for (size_t first = 0, end = 0; first < all.size(); first = end) {
      for (end = first + 1; end < all.size() && all[first].group && all[end].group == all[first].group;) ++end;
      if (add_stated(all.subspan(first, end - first), pairings)) continue;
      for (size_t index = first; index < end; ++index) {
        if (stage_of(all[index]) == Stage::fragment) add_nearby(all, index, pairings);
      }
    }
  }
  return pairings;
}

}  // namespace shadertool::survey
