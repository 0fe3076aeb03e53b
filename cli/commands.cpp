#include "commands.hpp"

#include <fmt/core.h>

#include "diag/text.hpp"
#include "files/io.hpp"
#include "files/watch.hpp"
#include "pipeline/builder.hpp"
#include "pipeline/init.hpp"
#include "pipeline/overwrite_guard.hpp"
#include "pipeline/validate.hpp"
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

Outcome validate_once(const Arguments& arguments) {
  Outcome outcome = with_progress(arguments.options, pipeline::validate);
  if (!arguments.depfile.empty()) {
    const std::string target = arguments.depfile_target.empty()
                                   ? std::filesystem::path(arguments.depfile).replace_extension().string()
                                   : arguments.depfile_target;
    pipeline::OverwriteGuard(outcome).check(arguments.depfile, "the depfile");
    files::write_file(arguments.depfile, report::depfile(outcome, target));
  }
  return outcome;
}

[[noreturn]] void watch(const Arguments& arguments) {
  std::vector<std::string> inputs;
  while (true) {
    const auto started = std::filesystem::file_time_type::clock::now();
    try {
      const Outcome outcome = validate_once(arguments);
      print_findings(outcome, arguments);
      inputs = outcome.inputs;
    } catch (const pipeline::Refusal& refusal) {
      // Editors and git remove a file for a moment while they replace it.
      if (inputs.empty()) throw;
      tell("error", refusal.what());
    }
    tell("note", fmt::format("watching {}; Ctrl-C ends", counted(inputs.size(), "file")));
    files::wait_for_change(inputs, started);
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
  const Outcome outcome = with_progress(
      arguments.options, [&](const auto& options) { return pipeline::render(options, arguments.render); });
  files::replace_file(arguments.render.folder / "index.html", report::gallery(outcome, style_of(arguments)));
  return print_findings(outcome, arguments);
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
