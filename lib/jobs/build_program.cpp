#include "jobs/build_program.hpp"

#include "base/ranges.hpp"
#include "driver/gl_program.hpp"
#include "link/link.hpp"
#include "stand_in/stand_in.hpp"
#include "translate/block_layout.hpp"
#include "verdict/merge.hpp"

namespace shadertool::jobs {
namespace {

using enum protocol::BuildPhase;
using protocol::BuildRequest;

/// An exception leaves the phase as it is, for the parent to see.
template <class Work>
auto during(protocol::BuildPhase own, workers::Phase& phase, const Work& work) {
  phase = own;
  auto result = work();
  phase = in_own_code;
  return result;
}

/// The likeliest other language in which all the units without `#version` compile.
std::optional<Language> find_better_language(const BuildRequest& request, const Messages& messages,
                                             workers::Phase& phase) {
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

GlslangVerdict ask_glslang(const ProgramText& program, const BuildRequest& request, workers::Phase& phase) {
  GlslangVerdict verdict = during(in_glslang, phase, [&] { return glsl::compile(program, request.options); });
  append(verdict.messages, link::check_varyings(program, verdict.interface));
  append(verdict.messages, link::check_shared_uniforms(program, verdict.interface));
  if (request.block_layouts) translate::add_block_layouts(verdict.interface);
  return verdict;
}

/// Empty if the program cannot be put to a driver.
std::optional<DriverVerdict> ask_driver(ProgramText program, const GlslangVerdict& glslang,
                                        const std::function<driver::Driver&()>& open_driver, workers::Phase& phase) {
  // Units of both families cannot share a context, and are refused already.
  const auto is_other_family = [&](const Unit& unit) { return unit.language.is_es() != program.language().is_es(); };
  if (std::ranges::any_of(program.units, is_other_family)) return std::nullopt;
  // No stand-in can be written for a stage that glslang could not read.
  const bool has_both_ends =
      program.units.front().stage == Stage::vertex && program.units.back().stage == Stage::fragment;
  program.link &= has_both_ends || !glslang.interface.empty();
  stand_in::add_stand_ins(program, glslang.interface, true);

  return during(in_driver, phase, [&] {
    driver::Driver& driver = open_driver();
    if (std::string lack = driver.prepare(program); !lack.empty()) return DriverVerdict{std::move(lack)};
    DriverVerdict verdict = driver::GlProgram(program, driver).verdict();
    for (const std::vector<std::string>& extensions : glslang.unknown_extensions) {
      std::ranges::copy_if(extensions, std::back_inserter(verdict.extensions),
                           [&](const std::string& name) { return driver.has_extension(name); });
    }
    return verdict;
  });
}

}  // namespace

BuildResult build_program(const BuildRequest& request, const std::function<driver::Driver&()>& open_driver,
                          workers::Phase& phase) {
  ProgramText program = request.program;
  Messages composition = program.link ? link::check_composition(program) : Messages{};
  program.link &= composition.empty();

  GlslangVerdict glslang = ask_glslang(program, request, phase);
  glslang.messages.insert(glslang.messages.begin(), composition.begin(), composition.end());
  const Messages own_messages = request.guessed_units.empty() ? Messages{} : glslang.messages;
  // What is past a limit would keep the driver busy for as long as it may.
  const bool asks_driver =
      request.device && std::ranges::count(glslang.messages, Rule::limit_exceeded, &Message::rule) == 0;
  const auto driver = asks_driver ? ask_driver(std::move(program), glslang, open_driver, phase) : std::nullopt;

  BuildResult result = verdict::merge(request.program, std::move(glslang), driver);
  if (!result.builds && std::ranges::count(result.messages, MessageKind::not_glsl, &Message::kind) == 0)
    result.better_language = find_better_language(request, own_messages, phase);
  return result;
}

}  // namespace shadertool::jobs
