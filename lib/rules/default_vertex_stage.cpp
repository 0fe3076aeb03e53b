#include "rules/default_vertex_stage.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"

namespace shadertool::rules {

namespace {

Findings check_engine_outputs(const Engine& engine, const Program& program) {
  Findings findings;
  for (const Variable* input : program.build->interface.front().with(Storage::input)) {
    const EngineVarying* output = find_named(*engine.default_outputs, input->name);
    if (output != nullptr ? output->type == input->type.spelling() : !input->referenced) continue;
    const std::string problem =
        output == nullptr ? fmt::format("has no output '{}'", input->name)
                          : fmt::format("writes '{}' as {}, not {}", input->name, output->type, input->type.spelling());
    Finding& finding = findings.emplace_back(
        program.locate(input->place)
            .finding(Rule::glsl_link, fmt::format("the default vertex shader of {} {}", engine.name, problem)));
    if (output == nullptr) finding.suggest(input->name, closest(input->name, names_of(*engine.default_outputs)));
  }
  return findings;
}

}  // namespace

Findings check_default_vertex_stage(const Shader& shader, const Program& program) {
  const Interface& interface = program.build->interface;
  if (interface.empty() || interface.front().stage != Stage::fragment) return {};
  if (shader.engine) return shader.engine->default_outputs ? check_engine_outputs(*shader.engine, program) : Findings{};
  if (!program.language()->has_fixed_function()) return {};
  Findings findings;
  for (const Variable* input : interface.front().with(Storage::input)) {
    if (!input->active) continue;
    findings.push_back(
        program.locate(input->place)
            .finding(Rule::non_portable, fmt::format("'{}' is undefined, since there is no vertex shader and the fixed "
                                                     "function writes only gl_* varyings",
                                                     input->name)));
  }
  return findings;
}

}  // namespace shadertool::rules
