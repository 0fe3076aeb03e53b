#include "commands.hpp"

#include <unistd.h>
#include "base/format.hpp"

#include <cstdlib>

#include "base/text.hpp"
#include "commands/diff.hpp"
#include "commands/header.hpp"
#include "commands/overwrite_guard.hpp"
#include "commands/update_baseline.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "files/snapshot.hpp"
#include "init/init.hpp"
#include "init_summary.hpp"
#include "lsp/server.hpp"
#include "report/change_formats.hpp"
#include "report/depfile.hpp"
#include "report/explain.hpp"
#include "report/formats.hpp"
#include "terminal.hpp"
#include "workspace/compilers.hpp"
#include "workspace/watch.hpp"

namespace shadertool::cli {
namespace {

report::Style style_of(const Arguments& arguments) { return {use_color(arguments.color), arguments.strict}; }

int status_of(const Outcome& outcome, const Arguments& arguments) {
  return outcome.passes(arguments.strict) ? exit_clean : exit_findings;
}

/// Shows a progress bar while there is work, and the work's notices after it.
class Progress {
 public:
  /// The options, reporting to this.
  workspace::Options attach(workspace::Options options) {
    options.progress = [this](size_t done, size_t total) { (bar_ ? *bar_ : bar_.emplace()).update(done, total); };
    return options;
  }

  void end(const std::vector<std::string>& notices = {}) {
    bar_.reset();
    for (const std::string& notice : notices) tell("note", notice);
  }

 private:
  std::optional<ProgressBar> bar_;
};

/// Runs `work` under a progress bar.
template <class Work>
auto with_progress(const workspace::Options& options, const Work& work) {
  Progress progress;
  auto result = work(progress.attach(options));
  progress.end(result.notices);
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
  commands::OverwriteGuard(outcome).check(arguments.depfile, "the depfile");
  // Writing changes the depfile's folder, on which the target may depend.
  if (files::read_regular_file(arguments.depfile, depfile.text.size()).bytes != depfile.text)
    files::write_file(arguments.depfile, depfile.text);
}

/// Freeing a large workspace piece by piece would take a tenth of a cached run.
[[noreturn]] void leave(workspace::Check& check, int status) {
  check.compilers().reset();
  std::exit(status);
}

/// A file that the named inputs never read would pass unseen.
void require_read(const std::filesystem::path& path, const Outcome& outcome) {
  const auto is_it = [real = files::real_path(path)](const auto& input) {
    return files::real_path(input.first) == real;
  };
  if (!any_error(outcome.findings) && std::ranges::none_of(outcome.inputs, is_it))
    throw workspace::Refusal(fmt::format("nothing that was checked reads '{}', which --stdin names", path.string()));
}

int validate(const Arguments& arguments) {
  Progress progress;
  workspace::Options options = progress.attach(arguments.options);
  if (arguments.updates_baseline) options.baseline.reset();
  workspace::Workspace workspace(std::move(options));
  workspace::Check& check = workspace.check();
  const Outcome& outcome = check.outcome();
  if (!arguments.stdin_path.empty() && arguments.names_paths) require_read(arguments.stdin_path, outcome);
  if (arguments.updates_baseline) commands::update_baseline(check, *arguments.options.baseline);
  progress.end(outcome.notices);
  if (!arguments.depfile.empty()) write_depfile(outcome, arguments);
  leave(check, print_findings(outcome, arguments));
}

/// `go_on`, if there is one, follows each check.
[[noreturn]] void watch(const Arguments& arguments, const workspace::Options& options,
                        const std::function<void(workspace::Check&)>& go_on) {
  Progress progress;
  workspace::Workspace workspace(progress.attach(options));
  workspace::Watch watch(workspace, options);
  for (bool is_first = true;; is_first = false) {
    const Outcome* outcome = nullptr;
    try {
      outcome = &watch.check(go_on);
      progress.end(outcome->notices);
      if (!arguments.depfile.empty()) write_depfile(*outcome, arguments);
    } catch (const std::runtime_error& failure) {
      // Editors and git remove a file or a folder for a moment while they replace it.
      if (is_first) throw;
      progress.end();
      tell("error", failure.what());
    }
    if (outcome != nullptr) print_findings(*outcome, arguments);
    tell("note", fmt::format("watching {}; Ctrl-C ends", counted(watch.file_count(), "file")));
    watch.wait();
  }
}

int write_report(const Arguments& arguments) {
  Progress progress;
  workspace::Options options = progress.attach(arguments.options);
  options.block_layouts = true;
  options.name_places = true;
  workspace::Workspace workspace(std::move(options));
  workspace::Check& check = workspace.check();
  const Outcome& outcome = check.outcome();
  progress.end(outcome.notices);
  const std::string text = report::uniform_report(outcome, style_of(arguments));
  if (arguments.output.empty() || arguments.output == "-") {
    print(text);
    leave(check, status_of(outcome, arguments));
  }
  commands::OverwriteGuard(outcome).check(arguments.output, "the report");
  files::write_file(arguments.output, text);
  leave(check, print_findings(outcome, arguments));
}

int render(const Arguments& arguments) {
  commands::RenderOptions render_options = arguments.render;
  render_options.strict = arguments.strict;
  const workspace::Options options = commands::for_rendering(arguments.options, render_options);
  commands::Drawings drawings(options.cache_dir, arguments.watch);
  const auto draw = [&](workspace::Check& check) { commands::render(check, render_options, drawings); };
  if (arguments.watch) watch(arguments, options, draw);
  Progress progress;
  workspace::Workspace workspace(progress.attach(options));
  workspace::Check& check = workspace.check();
  draw(check);
  progress.end(check.outcome().notices);
  leave(check, print_findings(check.outcome(), arguments));
}

int write_manifest(const Arguments& arguments) {
  print(describe(with_progress(arguments.options, [&](const auto& options) {
    return init::run(options, arguments.init_folder, arguments.update);
  })));
  return exit_clean;
}

int translate(const Arguments& arguments) {
  return print_findings(
      with_progress(arguments.options,
                    [&](const auto& options) { return commands::translate(options, arguments.translate); }),
      arguments);
}

int header(const Arguments& arguments) {
  return print_findings(
      with_progress(arguments.options,
                    [&](const auto& options) { return commands::write_header(options, arguments.output); }),
      arguments);
}

int diff(const Arguments& arguments) {
  Progress progress;
  const changes::Comparison comparison =
      commands::diff(progress.attach(arguments.options), arguments.revision, arguments.render);
  progress.end(comparison.outcome.notices);
  constexpr std::array writers{report::changes_text, report::changes_json, report::changes_markdown};
  print(writers.at(static_cast<size_t>(arguments.diff_format))(comparison, style_of(arguments)));
  return exit_clean;
}

int serve_editor(const Arguments& arguments) {
  workspace::Options options = arguments.options;
  if (!arguments.names_paths) options.paths.clear();
  // The server moves into the editor's folder.
  const auto pin = [](std::filesystem::path& path) { path = std::filesystem::absolute(path); };
  std::ranges::for_each(options.paths, pin);
  std::ranges::for_each(options.roots, pin);
  std::ranges::for_each(options.settings.include_dirs, pin, &FileRef::path);
  if (options.cache_dir) pin(*options.cache_dir);
  if (options.baseline) pin(*options.baseline);
  if (auto& engine = options.settings.engine; engine && engine->path.has_extension()) pin(engine->path);
  for (const std::filesystem::path& path : options.paths) {
    if (!std::filesystem::is_regular_file(path))
      throw workspace::Refusal(fmt::format("cannot find '{}'", path.string()));
  }
  return lsp::serve(std::move(options), STDIN_FILENO, STDOUT_FILENO) ? exit_clean : exit_findings;
}

int explain(const Arguments& arguments) {
  if (arguments.markdown) {
    print(report::rules_markdown());
  } else {
    print(arguments.rule ? report::explain(*arguments.rule) : report::list_rules());
  }
  return exit_clean;
}

int print_devices(const Arguments& arguments) {
  const auto devices = workspace::list_devices(arguments.options.executable);
  if (devices.front().device_count == 0) throw workspace::Refusal("no OpenGL driver: " + devices.front().problem);
  for (size_t i = 0; i < devices.size(); ++i)
    print(fmt::format("{}: {}\n", i, printable(devices[i].name + devices[i].problem)));
  return exit_clean;
}

/// Sets where the files come from: git's index, and standard input.
void choose_view(Arguments& arguments) {
  workspace::Options& options = arguments.options;
  const std::filesystem::path& piped = arguments.stdin_path;
  if (!piped.empty() && !arguments.names_paths) options.paths = {piped};
  if (arguments.staged) options.view = files::View(files::Snapshot::of_index(options.paths));
  if (piped.empty()) return;
  if (options.view.kind_of(piped) == files::Kind::folder)
    throw workspace::Refusal(fmt::format("--stdin takes a file, but '{}' is a folder", piped.string()));
  files::Contents input = files::read_all(STDIN_FILENO, limits::manifest_bytes);
  if (input.error) throw std::system_error(input.error, "cannot read standard input");
  options.view.set_unsaved(piped, std::move(input.bytes));
}

}  // namespace

int run_command(Arguments arguments) {
  choose_view(arguments);
  switch (arguments.command) {
    case Command::validate:
      arguments.options.finds_manifests = true;
      if (arguments.watch) watch(arguments, arguments.options, {});
      return validate(arguments);
    case Command::report:
      return write_report(arguments);
    case Command::render:
      return render(arguments);
    case Command::init:
      return write_manifest(arguments);
    case Command::translate:
      return translate(arguments);
    case Command::header:
      return header(arguments);
    case Command::diff:
      return diff(arguments);
    case Command::lsp:
      return serve_editor(arguments);
    case Command::explain:
      return explain(arguments);
    case Command::devices:
      return print_devices(arguments);
  }
  return exit_failure;
}

}  // namespace shadertool::cli
