#include "arguments.hpp"

#include <sched.h>
#include "base/format.hpp"

#include <CLI/CLI.hpp>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "heuristics/stage_names.hpp"
#include "option_values.hpp"
#include "report/formats.hpp"
#include "terminal.hpp"
#include "workers/worker.hpp"

namespace shadertool::cli {
namespace fs = std::filesystem;
namespace {

using workspace::Refusal;

size_t core_count() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<size_t>(CPU_COUNT(&cores)) : 1;
}

std::optional<fs::path> default_cache_dir() {
  for (const auto& [variable, below] : {std::pair{"XDG_CACHE_HOME", "shadertool"}, {"HOME", ".cache/shadertool"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && fs::path(value).is_absolute()) return fs::path(value) / below;
  }
  return std::nullopt;
}

/// Declares the options of one subcommand.
class Declarer {
 public:
  Declarer(CLI::App& app, Arguments& arguments, Command command, const std::string& name,
           const std::string& description)
      : app_(*app.add_subcommand(name, description)), arguments_(arguments) {
    app_.preparse_callback([&arguments, command](size_t /*remaining*/) { arguments.command = command; });
  }

  /// Options that follow are listed under this heading.
  void group(std::string heading) { group_ = std::move(heading); }

  /// `take` gets each occurrence in order, so for most options the last one wins.
  CLI::Option* option(const std::string& name, const std::string& value, const std::string& help,
                      const std::function<void(const std::string&)>& take) {
    const auto take_all = [take](const CLI::results_t& results) {
      std::ranges::for_each(results, take);
      return true;
    };
    return app_.add_option(name, take_all, help)
        ->type_name(value)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
        ->group(group_);
  }

  CLI::Option* flag(const std::string& name, const std::string& help, const std::function<void()>& set) {
    return app_.add_flag_callback(name, set, help)->group(group_);
  }

  CLI::Option* positional(const std::string& name, const std::string& help,
                          const std::function<void(const std::string&)>& take) {
    return option(name, "", help, take)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
  }

  void manifest() {
    positional("MANIFEST", "Default: shaders.xml",
               [&a = arguments_](const std::string& path) { a.options.paths = {path}; });
  }

  void output_options(bool with_format) {
    Arguments& a = arguments_;
    group("Output");
    if (with_format) {
      option("--format", "FORMAT", "text, json, sarif, github or junit",
             [&a](auto& v) { a.format = choose<Format>("text json sarif github junit", v, "format"); });
    } else {
      option("--format", "FORMAT", "Only json", [](auto& v) { choose<Format>("json", v, "format of a report"); });
    }
    color_option();
    flag("--strict", "Fail on warnings too", [&a] { a.strict = true; });
    rule_options();
    baseline_option();
  }

  void color_option() {
    option("--color", "WHEN", "auto, always or never",
           [&a = arguments_](auto& v) { a.color = choose<Color>("auto always never", v, "color mode"); });
  }

  void picture_options() {
    commands::RenderOptions& r = arguments_.render;
    option("--size", "N|WxH", "In pixels; default: 256", [&r](auto& v) { r.size = parse_size(v); });
    option("--time", "T", "Seconds; default: each preview's own, or 1",
           [&r](auto& v) { r.time = number_between(v, -1e9, 1e9, "--time"); });
    option("--set", "NAME=VALUES", "Override a uniform; may be repeated", [&r](auto& v) { r.overrides.push_back(v); });
    flag("--all-variants", "Draw every variant and target, not only the first", [&r] { r.all_variants = true; });
  }

  void rule_options() {
    workspace::Options& o = arguments_.options;
    flag("--branches", "List the conditional branches that no program compiles", [&o] { o.lists_branches = true; });
    option("--allow", "RULE", "Silence a rule; may be repeated",
           [&o](auto& v) { o.settings.allow.push_back(parse_rule(v)); });
    option("--deny", "RULE", "Take that warning for an error; may be repeated",
           [&o](auto& v) { o.lists_branches |= o.denied.emplace_back(parse_rule(v)) == Rule::unbuilt_branch; });
  }

  void baseline_option() {
    option("--baseline", "FILE", "Leave out the findings that this file records", [&o = arguments_.options](auto& v) {
      o.baseline = v;
      o.folds_floods = false;
    });
  }

  /// Call it behind the options that it cannot go with.
  void staged_flag() {
    CLI::Option* staged =
        flag("--staged", "Read git's index in place of the work tree", [&a = arguments_] { a.staged = true; });
    for (const char* other : {"--watch", "--depfile", "--update-baseline"}) {
      if (CLI::Option* known = app_.get_option_no_throw(other)) staged->excludes(known);
    }
  }

  void input_options(bool with_shards = true) {
    workspace::Options& o = arguments_.options;
    group("What to check");
    staged_flag();
    option("--shader", "GLOB", "Only the shaders whose name matches; may be repeated",
           [&o](auto& v) { o.shaders.push_back(v); });
    if (with_shards) {
      option("--shard", "I/N", "Only every Nth shader, starting with number I",
             [&o](auto& v) { o.shard = parse_shard(v); });
    }
    project_options();
  }

  void project_options() {
    workspace::Options& o = arguments_.options;
    option("--target", "NAME", "Check against a graphics API's guarantees; may be repeated", [&o](auto& v) {
      const Target* target =
          &all_targets()[choose<size_t>(fmt::to_string(fmt::join(names_of(all_targets()), " ")), v, "target")];
      if (!o.settings.targets) o.settings.targets.emplace();
      if (!has(*o.settings.targets, target)) o.settings.targets->push_back(target);
    });
    source_options();

    option("--root", "DIR", "Let the project read files in this folder too",
           [&o](auto& v) { o.roots.push_back(existing_folder(v)); });
    work_options();
  }

  void source_options() {
    Settings& settings = arguments_.options.settings;
    option("--glsl-version", "V", "The language of files without #version, such as 120 or '300 es'",
           [&settings](auto& v) {
             const auto language = parse_language(contains(v, " ") ? v : replace_all(v, "es", " es"));
             if (!language)
               throw Refusal(
                   fmt::format("'{}' is not a GLSL version; write it as after #version, such as 120 or '300 es'", v));
             settings.glsl_version = {*language};
           });
    option("--engine", "NAME", "A built-in engine, or an engine file", [&settings](auto& v) { settings.engine = {v}; });
    option("-D", "NAME[=VALUE]", "Define a macro",
           [&settings](auto& v) { add_defines(settings.defines, {workspace::parse_define_option(v)}); });
    option("-I", "DIR", "Look for includes here too",
           [&settings](auto& v) { settings.include_dirs.push_back({existing_folder(v)}); });
  }

  void work_options() {
    workspace::Options& o = arguments_.options;
    group("How to work");
    option("-j,--jobs", "N", "Worker processes; default: all cores",
           [&o](auto& v) { o.jobs = number_between<size_t>(v, 1, 1024, "-j"); });
    option("--timeout", "SECONDS", "For each program; default: 30",
           [&o](auto& v) { o.timeout = std::chrono::duration<double>(number_between(v, 0.001, 1e6, "--timeout")); });
    CLI::Option* without =
        flag("--no-driver", "Check with glslang alone", [&o] { o.driver = workspace::DriverUse::never; });
    flag("--require-driver", "Exit with 2 if there is no OpenGL driver", [&o] {
      o.driver = workspace::DriverUse::required;
    })->excludes(without);
    option("--device", "N|list", "Use this EGL device, or list them; default: the software renderer",
           [&a = arguments_](auto& v) {
             if (v == "list") {
               a.command = Command::devices;
             } else {
               a.options.device = number_between<size_t>(v, 0, 63, "--device");
             }
           })
        ->excludes(without);
    option("--cache-dir", "DIR", "Default: $XDG_CACHE_HOME/shadertool", [&o](auto& v) { o.cache_dir = v; });
    flag("--no-cache", "Neither read nor write the cache", [&o] { o.cache_dir.reset(); });
  }

 private:
  CLI::App& app_;
  Arguments& arguments_;
  std::string group_ = "Options";
};

void declare_validate(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::validate, "validate", "Check manifests, folders and single files");
  command
      .option("PATH", "", "Manifests, folders to search for shaders.xml, or single files; default: shaders.xml",
              [&a](auto& v) {
                if (!std::exchange(a.names_paths, true)) a.options.paths.clear();
                a.options.paths.emplace_back(v);
              })
      ->expected(0, -1)
      ->allow_extra_args();
  command.option("--stage", "STAGE", "The stage of loose files: vert, tesc, tese, geom, frag or comp", [&a](auto& v) {
    a.options.stage = heuristics::stage_from_word(v);
    if (!a.options.stage) a.options.stage = choose<Stage>("vert tesc tese geom frag comp", v, "stage");
  });
  CLI::Option* watch = command.flag("--watch", "Check again whenever a file changes", [&a] { a.watch = true; });
  CLI::Option* from_stdin = command
                                .option("--stdin", "PATH", "Take the text of that file from standard input",
                                        [&a](auto& v) { a.stdin_path = v; })
                                ->excludes(watch);
  command.option("--depfile", "FILE", "Write the files read as a rule for Make or Ninja",
                 [&a](auto& v) { a.depfile = v; });
  command.option("--depfile-target", "NAME", "That rule's target; default: FILE without its extension",
                 [&a](auto& v) { a.depfile_target = v; });
  command.output_options(true);
  command.flag("--update-baseline", "Record the findings in that file", [&a] { a.updates_baseline = true; })
      ->needs("--baseline")
      ->excludes(watch, from_stdin);
  command.input_options();
}

void declare_report(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::report, "report", "Validate, and print every program's uniforms as JSON");
  command.manifest();
  command.option("-o,--output", "FILE", "Write the report here, and the findings to the terminal",
                 [&a](auto& v) { a.output = v; });
  command.output_options(false);
  command.input_options();
}

void declare_render(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::render, "render", "Validate, and draw a thumbnail of each shader and a gallery");
  commands::RenderOptions& r = a.render;
  command.manifest();
  command.option("-o,--output", "DIR", "Where the pictures and index.html go", [&r](auto& v) { r.folder = v; })
      ->required();
  command.picture_options();
  command.option("--frames", "N", "Add an animation of this many frames",
                 [&r](auto& v) { r.frames = number_between(v, 1, 360, "--frames"); });
  command.flag("--watch", "Draw again whenever a file changes", [&a] { a.watch = true; });
  command.option("--check", "DIR", "Compare with the pictures in this folder", [&r](auto& v) { r.references = v; });
  command.output_options(true);
  command.input_options();
}

void declare_init(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::init, "init", "Write shaders.xml for the GLSL below a folder");
  command.positional("DIR", "Default: the working directory", [&a](auto& v) { a.init_folder = v; });
  command.flag("--update", "Add new programs and uniforms to the manifest that is there", [&a] { a.update = true; });
  command.group("Settings to write");
  command.source_options();
  command.work_options();
}

void declare_translate(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::translate, "translate", "Validate, and write each program in another language");
  command.manifest();
  command
      .option("--to", "LANGUAGE", "essl300, glsl330, msl, hlsl or spirv",
              [&a](auto& v) { a.translate.language = choose<OutputLanguage>(output_language_names, v, "language"); })
      ->required();
  command.option("-o,--output", "DIR", "Where the files go", [&a](auto& v) { a.translate.folder = v; })->required();
  command.output_options(true);
  command.input_options();
}

void declare_header(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::header, "header",
                   "Validate, and write the names and blocks as a header for C and C++");
  command.manifest();
  command.option("-o,--output", "FILE", "The header", [&a](auto& v) { a.output = v; })->required();
  command.output_options(true);
  command.input_options();
}

void declare_diff(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::diff, "diff", "Say how the programs differ from a git revision");
  command
      .positional("REVISION", "Such as HEAD, or main... for where this branch left main",
                  [&a](auto& v) { a.revision = v; })
      ->required();
  command.manifest();
  command.option("-o,--output", "DIR", "Draw the changed programs here, before and after",
                 [&a](auto& v) { a.render.folder = v; });
  command.picture_options();
  command.group("Output");
  command.option("--format", "FORMAT", "text, json or markdown",
                 [&a](auto& v) { a.diff_format = choose<DiffFormat>("text json markdown", v, "format of a diff"); });
  command.color_option();
  command.rule_options();
  command.input_options(false);
}

void declare_lsp(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::lsp, "lsp", "Serve an editor with the Language Server Protocol");
  command.positional("MANIFEST", "One to take besides each shaders.xml that it finds", [&a](auto& v) {
    a.names_paths = true;
    a.options.paths = {v};
  });
  command.flag("--stdio", "Some editors pass this; it changes nothing", [] {});
  command.group("Findings");
  command.rule_options();
  command.baseline_option();
  command.group("What to check");
  command.project_options();
}

void declare_explain(CLI::App& app, Arguments& a) {
  Declarer command(app, a, Command::explain, "explain", "Say what a rule means and how to fix it, or list the rules");
  command.positional("RULE", "A name as findings show it", [&a](auto& v) { a.rule = parse_rule(v); });
  command.flag("--markdown", "Print all rules as Markdown", [&a] { a.markdown = true; });
}

}  // namespace

std::variant<Arguments, int> parse_arguments(int argc, const char* const* argv) {
  Arguments arguments;
  arguments.options.executable = workers::own_executable();
  arguments.options.jobs = core_count();
  arguments.options.cache_dir = default_cache_dir();

  CLI::App app("Finds the faults in a game's GLSL programs before they reach a GPU.", "shadertool");
  app.set_version_flag("--version", fmt::format("shadertool {}", report::tool_version()));
  app.footer("Exit status: 0 no errors, 1 errors in the input, 2 the tool could not do its job.");
  app.require_subcommand(0, 1);
  declare_validate(app, arguments);
  declare_report(app, arguments);
  declare_render(app, arguments);
  declare_init(app, arguments);
  declare_translate(app, arguments);
  declare_header(app, arguments);
  declare_diff(app, arguments);
  declare_lsp(app, arguments);
  declare_explain(app, arguments);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& misuse) {
    const auto chosen = app.get_subcommands();
    throw Refusal(fmt::format("{}; see 'shadertool {}--help'", misuse.what(),
                              chosen.empty() ? "" : chosen.front()->get_name() + " "));
  }
  for (const Rule rule : arguments.options.denied) {
    if (has(arguments.options.settings.allow, rule))
      throw Refusal(fmt::format("--allow and --deny both name '{}'", info(rule).name));
  }
  if (!app.get_subcommands().empty()) return arguments;
  print_error(app.help());
  return exit_failure;
}

}  // namespace shadertool::cli
