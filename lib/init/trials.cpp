#include "init/trials.hpp"

#include "lex/tokens.hpp"

namespace shadertool::init {

bool Trial::has_fault(Rule rule) const {
  return std::ranges::any_of(faults, [&](const auto& fault) { return fault.finding.rule == rule; });
}

std::map<std::string, Span> Trial::undeclared() const {
  std::map<std::string, Span> names;
  for (const Program& program : shader.programs) {
    for (const Message& message : program.build ? program.build->messages : Messages{}) {
      const Span span =
          message.kind == MessageKind::undeclared && message.place ? program.locate(*message.place).span : Span{};
      if (span.file && lex::is_identifier(span.text())) names.try_emplace(std::string(span.text()), span);
    }
  }
  return names;
}

std::set<std::string> Trial::files() const {
  std::set<std::string> paths;
  for (const Program& program : shader.programs) {
    for (const AssembledUnit& unit : program.units) {
      for (const FilePtr& file : unit.map.files()) paths.insert(file->path());
    }
  }
  return paths;
}

std::vector<Trial> Trials::run(std::vector<ShaderEntry> entries) {
  if (entries.empty()) return {};
  workspace::Check& check = workspace_.check_unsaved({defaults, std::move(entries)});
  const Outcome& outcome = check.outcome();
  if (!outcome.notices.empty()) notices = outcome.notices;
  for (const auto& input : outcome.inputs) reads_.insert(input.first);
  std::vector<Trial> trials;
  for (size_t index = 0; index < outcome.shaders.size(); ++index) {
    Trial& trial = trials.emplace_back(Trial{outcome.shaders[index], check.findings_of(index).faults()});
    // No entry lists its uniforms yet.
    std::erase_if(trial.faults, [](const auto& fault) {
      return !is_error(fault.finding.rule) || fault.finding.rule == Rule::unset_uniform ||
             fault.finding.rule == Rule::sampler_unit;
    });
  }
  return trials;
}

}  // namespace shadertool::init
