#include "rules/mediump_time.hpp"

#include <algorithm>

#include "base/format.hpp"
#include "model/uniform_path.hpp"

namespace shadertool::rules {
namespace {

/// The uniform itself, or those of its members that it reads, if they are fed with the time.
std::vector<Leaf> clocks_in(const Variable& uniform, const Shader& shader, const Program& program) {
  std::vector<Leaf> clocks;
  const auto add = [&](const UniformPath& path) {
    const auto reads = [&](const std::string& reached) { return overlap(parse_path(reached), path); };
    for_each_leaf(uniform.name, uniform.type, path, [&](const Leaf& leaf) {
      if (std::ranges::any_of(uniform.reached, reads)) clocks.push_back(leaf);
      return false;
    });
  };
  for (const UniformEntry* entry : shader.entries_for(uniform.name)) {
    if (entry->value.is_clock()) add(parse_path(entry->name.value));
  }
  const EngineUniform* supplied = shader.engine_uniform(program, uniform.name);
  if (supplied != nullptr && supplied->value.is_clock() && shader.entry_for(uniform.name) == nullptr)
    add(parse_path(uniform.name));
  return clocks;
}

}  // namespace

Findings check_mediump_time(const Shader& shader, const Program& program) {
  Findings findings;
  for (const StageInterface& stage : program.build->interface) {
    for (const Variable* uniform : stage.with(Storage::uniform)) {
      const std::vector<Leaf> clocks = clocks_in(*uniform, shader, program);
      const auto clock = std::ranges::find_if(clocks, [](const Leaf& leaf) {
        return leaf.type->precision == Precision::low || leaf.type->precision == Precision::medium;
      });
      if (clock == clocks.end()) continue;

      const Origin origin = program.locate(uniform->place);
      const bool is_own = origin.span.file->text().substr(origin.span.offset, origin.span.length) == uniform->name;
      Finding& finding = findings.emplace_back(
          origin.finding(Rule::mediump_time,
                         fmt::format("'{}' holds the time but is {}, so on phones the animation bands within minutes",
                                     spelling(clock->path), name(clock->type->precision))));
      finding.notes.push_back(
          {is_own ? fmt::format("declare it as '{}highp {} {};'", clock->path.size() == 1 ? "uniform " : "",
                                clock->type->name, clock->path.back().member)
                  : "its declaration is not yours to change, so read it in the vertex shader, or pass the time in a "
                    "highp uniform"});
    }
  }
  return findings;
}

}  // namespace shadertool::rules
