#include "report/opinions.hpp"

#include "base/format.hpp"

namespace shadertool::report {

std::optional<SoleOpinion> sole_opinion(const Outcome& outcome, size_t shader, size_t program) {
  const auto& build = outcome.shaders[shader].programs[program].build;
  if (!build || (build->by_glslang && build->by_driver)) return std::nullopt;
  const std::string& reason = outcome.driver ? build->why_one_opinion : outcome.why_no_driver;
  if (reason.empty()) return std::nullopt;
  return SoleOpinion{shader, program, !build->by_glslang, reason};
}

std::vector<SoleOpinion> sole_opinions(const Outcome& outcome) {
  std::vector<SoleOpinion> opinions;
  for (size_t shader = 0; shader < outcome.shaders.size(); ++shader) {
    for (size_t program = 0; program < outcome.shaders[shader].programs.size(); ++program) {
      if (const auto opinion = sole_opinion(outcome, shader, program)) opinions.push_back(*opinion);
    }
  }
  return opinions;
}

std::string describe(const Outcome& outcome, const SoleOpinion& opinion) {
  const Shader& shader = outcome.shaders[opinion.shader];
  const std::string label = shader.label(shader.programs[opinion.program]);
  return fmt::format("only {} checked '{}'{} ({})", opinion.compiler(), shader.entry.name.value,
                     label.empty() ? "" : " with " + label, opinion.reason);
}

}  // namespace shadertool::report
