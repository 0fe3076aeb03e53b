#include "glsl/session.hpp"

#include "base/ranges.hpp"
#include "diag/finding.hpp"
#include "glsl/declarations.hpp"
#include "glsl/lint/lints.hpp"
#include "glsl/parser.hpp"
#include "glsl/unit_checks.hpp"

namespace shadertool::glsl {

Session::Session(const ProgramText& program, const Options& options) {
  for (const Unit& source : program.units) add_unit(source, options);
  if (failed_) stages_.clear();
  if (!program.link) return;
  for (StageUnits& stage : stages_) result_.interface.push_back(link_stage(stage, result_.messages));
}

void Session::add_unit(const Unit& source, const Options& options) {
  ParsedUnit& unit = units_.emplace_back(source, units_.size());
  parse(unit, options);
  append(result_.messages, std::move(unit.messages));
  result_.unknown_extensions.push_back(unit.unknown_extensions);
  failed_ |= unit.failed;
  if (unit.failed) return;
  if (auto refusal = check_member_limits(unit)) {
    result_.messages.push_back(std::move(*refusal));
    failed_ = true;
    return;
  }

  std::vector<Variable> variables = declared_variables(unit);
  std::vector<FunctionUsage> functions = collect_usage(unit);
  Messages missed = check_unit(unit, variables, functions);
  failed_ |= !missed.empty();
  append(result_.messages, std::move(missed));

  lint_uninitialized(unit, result_.messages);
  for (const FunctionUsage& function : functions) {
    if (function.definition != nullptr) lint_math(unit, *function.definition, result_.messages);
  }
  lint_folded_math(unit, result_.messages);

  if (stages_.empty() || stages_.back().stage != source.stage) stages_.push_back({source.stage});
  stages_.back().units.push_back(&unit);
  append(stages_.back().variables, std::move(variables));
  append(stages_.back().functions, std::move(functions));
}

GlslangVerdict compile(const ProgramText& program, const Options& options) {
  return std::move(Session(program, options).result());
}

}  // namespace shadertool::glsl
