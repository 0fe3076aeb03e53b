#include "editor/quick_compiler.hpp"

#include "base/format.hpp"
#include "lex/tokens.hpp"
#include "workspace/screening.hpp"
#include "workspace/variants.hpp"

namespace shadertool::editor {
namespace {

constexpr std::chrono::seconds longest_glance{2};
constexpr std::chrono::milliseconds longest_repeated_glance{40};
/// Each half-typed `#extension` makes another list.
constexpr size_t most_name_lists = 16;

workspace::Options for_glslang_alone(const workspace::Options& given, const bool& may_be_interrupted) {
  workspace::Options options{.executable = given.executable, .driver = workspace::DriverUse::never};
  options.timeout = std::min<std::chrono::duration<double>>(given.timeout, longest_glance);
  options.interruption.is_wanted = [&may_be_interrupted, is_wanted = given.interruption.is_wanted] {
    return may_be_interrupted && is_wanted();
  };
  return options;
}

}  // namespace

QuickCompiler::QuickCompiler(const workspace::Options& options)
    : options_(for_glslang_alone(options, may_be_interrupted_)), compilers_(options_, no_cache_) {}

std::optional<Findings> QuickCompiler::glance(workspace::Check& check, size_t index, workspace::Resources& resources) {
  const Shader& whole = check.outcome().shaders[index];
  Findings told_later;
  const std::vector<Program> programs =
      whole.entry.skipped ? std::vector<Program>{} : workspace::expand_programs(whole, told_later);
  const auto is_for_the_driver = [](const Program& program) { return program.build && !program.build->by_glslang; };
  if (programs.empty() || std::ranges::any_of(whole.programs, is_for_the_driver)) return std::nullopt;
  // The fault that is being mended is in a program that failed.
  const auto failed =
      std::ranges::find_if(whole.programs, [](const Program& program) { return program.build && !program.builds(); });
  const size_t chosen = failed != whole.programs.end() ? static_cast<size_t>(failed - whole.programs.begin()) : 0;

  Outcome outcome;
  Shader& shader = outcome.shaders.emplace_back(
      Shader{whole.entry, whole.manifest, whole.engine, {programs.at(chosen)}, whole.uniform_order});
  shader.programs.front().parameters = check.inputs().preset_uniforms(index);
  workspace::ShaderFindings findings(shader, 0);
  const workspace::Task task{shader, check.project_of(index), findings, compilers_, false};
  may_be_interrupted_ = true;
  compilers_.tidy();
  compilers_.resume();
  const auto start = std::chrono::steady_clock::now();
  try {
    workspace::start_build(task, 0, resources);
    compilers_.wait();
    workspace::try_other_types(task, resources);
  } catch (const workspace::Interrupted&) {
    // Begun anew each time, a slow glance would keep the full check from ever starting.
    if (std::chrono::steady_clock::now() - start > longest_repeated_glance) return std::nullopt;
    throw;
  }
  workspace::apply_rules(task);
  if (findings.has_fault(Rule::limit_exceeded)) return std::nullopt;

  outcome.findings = workspace::merge_findings(findings.shown(), outcome.shaders);
  if (files::Stamps watched_already; resources.options.baseline)
    baseline::remove_known(outcome, workspace::load_baseline(resources, watched_already));
  workspace::deny(outcome.findings, resources.options.denied);
  for (Finding& finding : outcome.findings) finding.shaders = {index};
  return std::move(outcome.findings);
}

const BuiltinNames& QuickCompiler::builtin_names(const NamedUnit& unit) {
  const Language language = unit.assembled().language;
  Unit head{unit.assembled().stage, language, fmt::format("#version {}\n", language.directive())};
  for (const std::string_view extension : lex::named_extensions(unit.tokens())) {
    if (lex::is_identifier(extension) && extension != "all")
      head.text += fmt::format("#extension {} : enable\n", extension);
  }
  const protocol::Request request = protocol::NamesRequest{{{std::move(head)}, false}};
  if (names_.size() > most_name_lists) names_.clear();
  BuiltinNames& names = names_[protocol::encode(request)];
  if (!names.empty()) return names;
  may_be_interrupted_ = false;
  compilers_.cancel();
  compilers_.resume();
  compilers_.submit(request, [&](const workers::Reply& reply) {
    if (reply.ending == workers::Ending::done) names = std::get<BuiltinNames>(protocol::decode_response(reply.bytes));
  });
  compilers_.wait();
  return names;
}

}  // namespace shadertool::editor
