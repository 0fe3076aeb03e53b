#include "rules/fixed_function.hpp"

#include "base/format.hpp"

namespace shadertool::rules {

Findings check_fixed_function_inputs(const Shader& shader, const Program& program) {
  const Interface& interface = program.build->interface;
  // An engine brings a vertex shader of its own.
  if (shader.engine || interface.empty() || interface.front().stage != Stage::fragment ||
      !program.language()->has_fixed_function())
    return {};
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
