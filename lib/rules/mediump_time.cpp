#include "rules/mediump_time.hpp"

#include <fmt/core.h>

namespace shadertool::rules {

Findings check_mediump_time(const Shader& shader, const Program& program) {
  Findings findings;
  for (const StageInterface& stage : program.build->interface) {
    for (const Variable* uniform : stage.with(Storage::uniform)) {
      const Precision precision = uniform->type.precision;
      if (!uniform->active || precision == Precision::none || precision == Precision::high) continue;
      const UniformEntry* entry = shader.entry_for(uniform->name);
      const EngineUniform* supplied = shader.engine_uniform(program, uniform->name);
      if (entry != nullptr ? !entry->feed.is_clock() : supplied == nullptr || !supplied->feed.is_clock()) continue;

      const Origin origin = program.locate(uniform->place);
      const bool is_own = origin.span.file->text().substr(origin.span.offset, origin.span.length) == uniform->name;
      Finding& finding = findings.emplace_back(
          origin.finding(Rule::mediump_time,
                         fmt::format("'{}' holds the time but is {}, so on phones the animation bands within minutes",
                                     uniform->name, name(precision))));
      finding.notes.push_back(
          {is_own ? fmt::format("declare it as 'uniform highp {} {};'", uniform->type.name, uniform->name)
                  : "its declaration is not yours to change, so read it in the vertex shader, or pass the time in a "
                    "highp uniform"});
    }
  }
  return findings;
}

}  // namespace shadertool::rules
