#include "commands.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "diag/text.hpp"
#include "files/io.hpp"
#include "pipeline/builder.hpp"
#include "pipeline/init.hpp"
#include "pipeline/overwrite_guard.hpp"
#include "pipeline/validate.hpp"
#include "pipeline/watch.hpp"
#include "report/depfile.hpp"
#include "report/explain.hpp"
#include "report/formats.hpp"
#include "terminal.hpp"

namespace shadertool::cli {
namespace {

report::Style style_of(const Arguments& arguments) { return {use_color(arguments.color), arguments.strict}; }

int status_of(const Outcome& outcome, const Arguments& arguments) {
  return outcome.passes(arguments.strict) ? exit_clean : exit_findings;
}

/// Runs `work` under a progress bar.
template <class Work>
auto with_progress(pipeline::Options options, const Work& work) {
  std::optional<ProgressBar> bar(std::in_place);
  options.progress = [&bar](size_t done, size_t total) { bar->update(done, total); };
  auto result = work(options);
  bar.reset();
  for (const std::string& notice : result.notices) tell("note", notice);
  return result;
}

int print_findings(const Outcome& outcome, const Arguments& arguments) {
  constexpr std::array writers{report::text, report::json, report::sarif, report::github, report::junit};
  print(writers.at(static_cast<size_t>(arguments.format))(outcome, style_of(arguments)));
  return status_of(outcome, arguments);
}

void write_depfile(const Outcome& outcome, const Arguments& arguments) {
  const std::string target = arguments.depfile_target.empty()
                                 ? std::filesystem::path(arguments.depfile).replace_extension().string()
                                 : arguments.depfile_target;
  // Make sets this for the commands of its recipes.
  const report::Depfile depfile = report::depfile(outcome, target, std::getenv("MAKELEVEL") != nullptr);
  for (const std::string& notice : depfile.notices) tell("note", notice);
  pipeline::OverwriteGuard(outcome).check(arguments.depfile, "the depfile");
  // Writing changes the depfile's folder, on which the target may depend.
  if (files::read_regular_file(arguments.depfile, depfile.text.size()).bytes != depfile.text)
    files::write_file(arguments.depfile, depfile.text);
}

Outcome validate_once(const Arguments& arguments) {
  Outcome outcome = with_progress(arguments.options, pipeline::validate);
  if (!arguments.depfile.empty()) write_depfile(outcome, arguments);
  return outcome;
}

[[noreturn]] void watch(const Arguments& arguments) {
  pipeline::Watch watch(arguments.options);
  for (bool is_first = true;; is_first = false) {
    std::optional<Outcome> outcome;
    try {
      watch.begin_round();
      outcome = validate_once(arguments);
    } catch (const std::runtime_error& failure) {
      // Editors and git remove a file or a folder for a moment while they replace it.
      if (is_first) throw;
      tell("error", failure.what());
    }
    if (outcome) {
      print_findings(*outcome, arguments);
      watch.add(*outcome);
      outcome.reset();
    }
    tell("note", fmt::format("watching {}; Ctrl-C ends", counted(watch.file_count(), "file")));
    watch.wait();
  }
}

int write_report(const Arguments& arguments) {
  pipeline::Options options = arguments.options;
  options.block_layouts = true;
  const Outcome outcome = with_progress(options, pipeline::validate);
  const std::string text = report::uniform_report(outcome, style_of(arguments));
  if (arguments.output.empty() || arguments.output == "-") {
    print(text);
    return status_of(outcome, arguments);
  }
  pipeline::OverwriteGuard(outcome).check(arguments.output, "the report");
  files::write_file(arguments.output, text);
  return print_findings(outcome, arguments);
}

int render(const Arguments& arguments) {
  pipeline::RenderOptions render_options = arguments.render;
  render_options.strict = arguments.strict;
  return print_findings(
      with_progress(arguments.options, [&](const auto& options) { return pipeline::render(options, render_options); }),
      arguments);
}

int init(const Arguments& arguments) {
  const pipeline::InitSummary summary = with_progress(arguments.options, [&](const auto& options) {
    return pipeline::init(options, arguments.init_folder, arguments.update);
  });
  for (const auto& [file, reason] : summary.unplaced)
    print(printable(fmt::format("{}: not placed: {}", file, reason)) + "\n");
  for (const std::string& name : summary.broken) {
    print(fmt::format("'{}' does not build; 'validate' shows why, and 'init --update' adds its uniforms once it does\n",
                      printable(name)));
  }
  print(fmt::format("added {} and {} to {}\n", counted(summary.shaders, "shader"), counted(summary.uniforms, "uniform"),
                    printable(summary.manifest)));
  return exit_clean;
}

int translate(const Arguments& arguments) {
  return print_findings(
      with_progress(arguments.options,
                    [&](const auto& options) { return pipeline::translate(options, arguments.translate); }),
      arguments);
}

int explain(const Arguments& arguments) {
  if (arguments.markdown) {
    print(report::rules_markdown());
  } else {
    print(arguments.rule ? report::explain(*arguments.rule) : report::list_rules());
  }
  return exit_clean;
}

int print_devices() {
  const auto devices = pipeline::list_devices();
  if (devices.front().device_count == 0) throw pipeline::Refusal("no OpenGL driver: " + devices.front().problem);
  for (size_t i = 0; i < devices.size(); ++i)
    print(fmt::format("{}: {}\n", i, printable(devices[i].name + devices[i].problem)));
  return exit_clean;
}

}  // namespace

int run_command(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::validate:
      if (arguments.watch) watch(arguments);
      return print_findings(validate_once(arguments), arguments);
    case Command::report:
      return write_report(arguments);
    case Command::render:
      return render(arguments);
    case Command::init:
      return init(arguments);
    case Command::translate:
      return translate(arguments);
    case Command::explain:
      return explain(arguments);
    case Command::devices:
      return print_devices();
  }
  return exit_failure;
}

}  // namespace shadertool::cli
