#include "workspace/builder.hpp"

#include <utility>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "rules/default_vertex_stage.hpp"
#include "rules/targets.hpp"
#include "rules/uniforms.hpp"
#include "workspace/variants.hpp"

namespace shadertool::workspace {
namespace {

/// Each costs about one build for each option.
constexpr size_t most_programs_examined = 8;

size_t count_errors(const Program& program) {
  return program.build ? static_cast<size_t>(std::ranges::count_if(program.build->messages, &Message::stops_the_build))
                       : 0;
}

bool fails_near(const Program& program, std::string_view word) {
  return program.build && std::ranges::any_of(program.build->messages, [&](const Message& message) {
           if (!message.stops_the_build() || !message.place) return false;
           const Span span = program.locate(*message.place).span;
           return span.file && contains(span.file->lines().line_text(span.file->lines().line_of(span.offset)), word);
         });
}

/// Of the programs that have a fault, the one with the fewest choices beyond the first values.
size_t plainest(const Shader& shader, const std::vector<size_t>& programs) {
  return *std::ranges::max_element(
      programs, {}, [&](size_t index) { return std::ranges::count(shader.programs[index].variant, 0U); });
}

/// `failing`'s neighbors, which each differ from it in one choice.
void examine(const Task& task, size_t failing, const std::vector<ShaderFindings::Fault*>& faults,
             Resources& resources) {
  const Program& base = task.shader.programs[failing];
  Findings told_already;
  const ChoiceSpace space = space_of(*task.shader.entry.settings.variants, told_already);
  Shader neighbors{task.shader.entry, task.shader.manifest, task.shader.engine, {}, task.shader.uniform_order};
  std::vector<size_t> changed;
  for (size_t option = 0; option < space.sizes.size(); ++option) {
    for (size_t value = 0; value < space.sizes[option]; ++value) {
      Combination variant = base.variant;
      if (std::exchange(variant[option], value) == value || !space.allows(variant)) continue;
      neighbors.programs.push_back(make_program(task.shader, base.target, std::move(variant)));
      neighbors.programs.back().parameters = base.parameters;
      changed.push_back(option);
    }
  }
  ShaderFindings findings(neighbors, 0);
  const Task trial{neighbors, task.project, findings, task.compilers};
  task.compilers.expect(neighbors.programs.size(), 1);
  for (size_t index = 0; index < neighbors.programs.size(); ++index) start_build(trial, index, resources);
  task.compilers.wait();
  apply_rules(trial);

  for (ShaderFindings::Fault* fault : faults) {
    const ShaderFindings::Fault* again = findings.find(fault->finding);
    std::vector<Choice> kept(space.sizes.size());
    std::vector<bool> matters(space.sizes.size());
    for (size_t index = 0; index < changed.size(); ++index) {
      const Program& neighbor = neighbors.programs[index];
      // Another fault may hide this one, which then says nothing about the choice.
      const bool is_hidden = base.builds() && !neighbor.builds();
      const bool stays = is_hidden || (again != nullptr && has(again->programs, index));
      if (stays) kept[changed[index]].values.push_back(neighbor.variant[changed[index]]);
      if (!stays) matters[changed[index]] = true;
    }
    fault->cause.emplace();
    for (size_t option = 0; option < kept.size(); ++option) {
      if (!matters[option]) continue;
      kept[option].values.push_back(base.variant[option]);
      sort_distinct(kept[option].values);
      fault->cause->push_back({option, kept[option].values});
    }
  }
}

}  // namespace

source::Assembly assemble_program(const Shader& shader, const Program& program, files::Project& project,
                                  Resources& resources) {
  const bool link = resources.options.link_loose_files || !shader.is_loose();
  return source::assemble({shader.entry, shader.engine.get(), program.target, program.defines, program.placeholders,
                           program.glsl_version, link},
                          {project, resources.library});
}

Survey survey_shader(const Shader& shader, files::Project& project, Resources& resources) {
  Findings not_ours;
  const std::vector<Program> programs =
      shader.entry.skipped ? std::vector<Program>{} : expand_programs(shader, not_ours);
  Survey survey{.is_whole = !programs.empty()};
  for (const Program& program : programs) {
    const source::Assembly assembly = assemble_program(shader, program, project, resources);
    survey.branches.add(assembly.branches);
    survey.is_whole &= assembly.text.has_value();
  }
  survey.reads = project.take_reads();
  return survey;
}

std::vector<source::Branch> start_build(const Task& task, size_t program_index, Resources& resources) {
  Program& program = task.shader.programs[program_index];
  source::Assembly assembly = assemble_program(task.shader, program, task.project, resources);
  task.findings.add(std::move(assembly.findings), program_index);
  if (!assembly.text || assembly.text->units.empty()) {
    // Without stages, the program is the fixed function, and declares nothing.
    if (assembly.text) program.build = std::make_shared<BuildResult>(BuildResult{.builds = true, .by_driver = true});
    task.compilers.count_done();
    return {};
  }
  program.units = std::move(assembly.units);
  program.parameters.insert(program.parameters.begin(), assembly.parameters.begin(), assembly.parameters.end());

  protocol::BuildRequest request{std::move(*assembly.text)};
  const Target* target = program.target;
  const bool is_essl_100 = request.program.language() == essl_100;
  request.options.appendix_a =
      is_essl_100 && (is_browser(request.program.platform) || (target != nullptr && target->is_es2()));
  request.options.highp_is_optional = target != nullptr && target->is_es2() && target->platform == Platform::native;
  request.options.engine_reads_parameters = task.shader.engine && task.shader.engine->pragma_parameters;
  request.options.has_target = target != nullptr && request.program.link;
  request.block_layouts = resources.options.block_layouts || target != nullptr;
  for (size_t unit = 0; unit < program.units.size() && task.tries_other_languages; ++unit) {
    if (!program.units[unit].inference.empty()) request.guessed_units.push_back(unit);
  }
  task.compilers.build(std::move(request),
                       [&program](std::shared_ptr<const BuildResult> result) { program.build = std::move(result); });
  return std::move(assembly.branches);
}

void try_other_types(const Task& task, Resources& resources) {
  if (!task.shader.engine) return;
  for (size_t index = 0; index < task.shader.programs.size(); ++index) {
    Program& program = task.shader.programs[index];
    for (const EngineUniform& uniform : task.shader.engine->uniforms) {
      for (const std::string& type : uniform.other_types) {
        if (!fails_near(program, uniform.name) || task.shader.entry_for(uniform.name) != nullptr) break;
        Program before = program;
        add_defines(program.placeholders, {{uniform.type_placeholder(), type}});
        task.compilers.expect(1, 1);
        start_build(task, index, resources);
        task.compilers.wait();
        if (count_errors(program) >= count_errors(before)) program = std::move(before);
      }
    }
  }
}

void apply_rules(const Task& task) {
  const Shader& shader = task.shader;
  ShaderFindings& findings = task.findings;
  rules::UniformCheck uniforms(shader);
  bool all_checked = !shader.programs.empty();
  for (size_t index = 0; index < shader.programs.size(); ++index) {
    const Program& program = shader.programs[index];
    if (program.build) findings.add(map_messages(shader, program, program.build->messages), index);
    if (program.target != nullptr) findings.add(rules::check_target(program), index);
    const bool has_interface = program.builds() && !shader.is_loose() && program.build->by_glslang;
    all_checked &= has_interface;
    if (!has_interface) continue;
    findings.add(uniforms.check(program), index);
    findings.add(rules::check_default_vertex_stage(shader, program), index);
  }
  if (all_checked) findings.add(uniforms.check_across_programs());
  findings.add_gaps();
}

void find_causes(const Task& task, Resources& resources) {
  const auto& variants = task.shader.entry.settings.variants;
  if (!variants || !variants->covers_pairs) return;
  std::map<size_t, std::vector<ShaderFindings::Fault*>> by_program;
  for (ShaderFindings::Fault& fault : task.findings.faults()) {
    if (fault.silenced || fault.programs.empty() || fault.programs.size() >= task.shader.programs.size()) continue;
    const size_t program = plainest(task.shader, fault.programs);
    if (by_program.size() < most_programs_examined || by_program.contains(program))
      by_program[program].push_back(&fault);
  }
  for (const auto& [program, faults] : by_program) examine(task, program, faults, resources);
}

}  // namespace shadertool::workspace
