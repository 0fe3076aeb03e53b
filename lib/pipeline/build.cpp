#include "pipeline/build.hpp"

#include "diag/finding.hpp"
#include "diag/text.hpp"
#include "pipeline/second_opinion.hpp"
#include "rules/link.hpp"
#include "source/foreign.hpp"
#include "source/pasted.hpp"
#include "source/stand_in.hpp"
#include "translate/block_layout.hpp"

namespace shadertool::pipeline {
namespace {

/// An exception leaves the phase as it is, for the parent to see.
template <class Work>
auto during(BuildPhase own, workers::Milestone& phase, const Work& work) {
  phase = own;
  auto result = work();
  phase = in_own_code;
  return result;
}

/// Replaces the errors of a unit that is not GLSL at all by one that says so. Returns whether there was such a unit.
bool name_foreign_text(const ProgramText& program, Messages& messages) {
  bool found = false;
  for (size_t unit = 0; unit < program.units.size(); ++unit) {
    Messages errors;
    std::ranges::copy_if(messages, std::back_inserter(errors),
                         [&](const Message& message) { return message.is_compile_error_of(unit); });
    auto foreign =
        errors.empty() ? std::nullopt : source::recognize_foreign_text(program.units[unit].text, unit, errors);
    if (!foreign) continue;
    std::erase_if(messages, [&](const Message& message) { return message.place && message.place->unit == unit; });
    messages.push_back(std::move(*foreign));
    found = true;
  }
  return found;
}

/// The likeliest other language in which all the units without `#version` compile.
std::optional<Language> find_better_language(const BuildRequest& request, const Messages& messages,
                                             workers::Milestone& phase) {
  const auto failed = [&](size_t unit) {
    return std::ranges::any_of(messages, [&](const Message& message) { return message.is_compile_error_of(unit); });
  };
  if (std::ranges::none_of(request.guessed_units, failed)) return std::nullopt;
  const Language guessed = request.program.units[request.guessed_units.front()].language;
  std::vector<std::string_view> candidates{"120", "100", "130", "330", "300 es", "330 compatibility", "450", "310 es"};
  if (guessed.is_es()) candidates = {"300 es", "310 es", "110", "120", "130", "330", "450"};
  for (const std::string_view candidate : candidates) {
    const Language language = *parse_language(candidate);
    const auto compiles = [&](size_t index) {
      const Unit& unit = request.program.units[index];
      const std::string text = "#version " + language.directive() + unit.text.substr(unit.text.find('\n'));
      return during(in_glslang, phase, [&] {
        return !any_error(glsl::compile({{{unit.stage, language, text}}, false}, {.first_error_only = true}).messages);
      });
    };
    if (language != guessed && std::ranges::all_of(request.guessed_units, compiles)) return language;
  }
  return std::nullopt;
}

}  // namespace

BuildResult build(const BuildRequest& request, const std::function<driver::Driver&()>& open_driver,
                  workers::Milestone& phase) {
  ProgramText program = request.program;
  BuildResult result;
  if (program.link) result.messages = rules::check_composition(program);
  program.link &= result.messages.empty();

  glsl::Compilation compilation = during(in_glslang, phase, [&] { return glsl::compile(program, request.options); });
  const Messages own_messages = request.guessed_units.empty() ? Messages{} : compilation.messages;
  result.interface = std::move(compilation.interface);
  append(result.messages, std::move(compilation.messages));
  append(result.messages, rules::check_varyings(program, result.interface));
  append(result.messages, rules::check_shared_uniforms(program, result.interface));

  if (request.block_layouts) translate::add_block_layouts(result.interface);

  if (request.device) {
    // No stand-in can be written for a stage that glslang could not read.
    const bool has_both_ends =
        program.units.front().stage == Stage::vertex && program.units.back().stage == Stage::fragment;
    program.link &= has_both_ends || !result.interface.empty();
    source::add_stand_ins(program, result.interface, true);
    const DriverAnswer answer = during(in_driver, phase, [&] { return ask_driver(open_driver(), program); });
    add_second_opinion(answer, open_driver(), program, compilation.unknown_extensions, result);
  }

  result.builds = std::ranges::none_of(result.messages, &Message::stops_the_build);
  if (result.builds) return result;
  if (!name_foreign_text(request.program, result.messages))
    result.better_language = find_better_language(request, own_messages, phase);
  for (size_t unit = 0; unit < request.program.units.size(); ++unit)
    source::name_pasted_characters(request.program.units[unit].text, unit, result.messages);
  // What does not build gets no advice on style or limits.
  std::erase_if(result.messages, [](const Message& message) {
    return !message.stops_the_build() && message.rule != Rule::non_portable;
  });
  return result;
}

}  // namespace shadertool::pipeline
