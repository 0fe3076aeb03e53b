#include "init/init.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "init/application.hpp"
#include "init/defaults.hpp"
#include "manifest/embedded.hpp"
#include "manifest/engine_reader.hpp"
#include "manifest/reader.hpp"
#include "manifest/writer.hpp"
#include "rules/uniforms.hpp"

namespace shadertool::init {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view schema_name = "shaders.xsd";
constexpr std::string_view skeleton_name = "engine.xml";

/// Also by a link that leads nowhere.
bool is_taken(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

/// The command line's settings go into the manifest that is tried, and so must not be applied again.
workspace::Options options_for_trials(workspace::Options options, const fs::path& manifest) {
  for (const FileRef& include_dir : options.settings.include_dirs) options.roots.push_back(include_dir.path);
  options.settings = {};
  options.reads_application = false;
  options.paths = {manifest};
  return options;
}

void note_guessed_uniforms(ShaderEntry& entry) {
  for (const auto& [source, guess] :
       {std::pair{UniformSource::automatic, "that the engine sets {}, going by the name"},
        {UniformSource::constant, "that {} is left at unit 0, since no source names it"}}) {
    std::vector<std::string> names;
    for (const UniformEntry& uniform : entry.uniforms) {
      if (uniform.source == source) names.push_back("'" + uniform.name.value + "'");
    }
    if (!names.empty()) entry.guesses.push_back(fmt::format(fmt::runtime(guess), some_of(names)));
  }
}

class Initializer {
 public:
  Initializer(const workspace::Options& options, const fs::path& folder)
      : folder_(folder),
        path_(folder / "shaders.xml"),
        given_(options.settings),
        trials_(options_for_trials(options, path_)),
        project_(trials_.workspace().store(), folder, {}) {
    summary_.manifest = files::display_path(path_);
  }

  Summary create() && {
    trials_.defaults = given_;
    const survey::Scan scan = scan_folder();
    Manifest manifest{overlay(settings_for(scan), given_)};
    trials_.defaults = manifest.defaults;
    if (manifest.defaults.include_directive)
      manifest.guesses.emplace_back("the include directive, since it names files that are there");
    manifest.shaders = find_additions(scan, {}, {}).shaders;
    if (manifest.shaders.empty()) {
      const std::string hint = summary_.unplaced.empty() ? ""
                                                         : fmt::format("; '{}': {}", summary_.unplaced.front().file,
                                                                       summary_.unplaced.front().reason);
      throw workspace::Refusal(fmt::format("found no GLSL program below '{}'{}", folder_.string(), hint));
    }
    share_settings(manifest);
    if (is_taken(path_))
      throw workspace::Refusal(fmt::format("'{}' has appeared meanwhile; --update adds to it", summary_.manifest));
    if (!is_taken(folder_ / schema_name)) files::replace_file(folder_ / schema_name, manifest::manifest_xsd());
    files::replace_file(path_, manifest::write_manifest(manifest, folder_, schema_name));
    return std::move(*this).finish();
  }

  Summary update() && {
    const files::Read& read = project_.read(path_, limits::manifest_bytes);
    if (!read.file) throw workspace::Refusal(read.problem);
    const Manifest manifest = manifest::read_manifest(read.file);
    if (!manifest.is_sound()) {
      throw workspace::Refusal(fmt::format(
          "'{}' is not well-formed or breaks the schema; 'shadertool validate' shows where", summary_.manifest));
    }
    trials_.defaults = manifest.defaults;
    const survey::Scan scan = scan_folder();
    // The manifest's defaults stay as they are, so each new shader states the rest itself.
    const manifest::Additions additions = find_additions(scan, manifest.shaders, overlay(settings_for(scan), given_));
    if (!additions.shaders.empty() || !additions.uniforms.empty() || !additions.applications.empty()) {
      if (files::stamp_of(path_) != read.stamp)
        throw workspace::Refusal(
            fmt::format("'{}' was changed meanwhile, so nothing was added; try again", summary_.manifest));
      files::write_file(path_, manifest::extend_manifest(read.file, additions, folder_));
    }
    return std::move(*this).finish();
  }

 private:
  Summary finish() && {
    if (summary_.missing_text && engines_->given() == nullptr && !is_taken(folder_ / skeleton_name)) {
      files::replace_file(folder_ / skeleton_name, summary_.missing_text->skeleton());
      summary_.skeleton = files::display_path(folder_ / skeleton_name);
    }
    summary_.notices = trials_.notices;
    return std::move(summary_);
  }

  survey::Scan scan_folder() {
    std::vector<const Engine*> engines;
    if (const auto& named = given_.engine ? given_.engine : trials_.defaults.engine) {
      const Trial trial = trials_
                              .run({{.name = {"", {std::make_shared<SourceFile>(summary_.manifest, "")}},
                                     .settings = {.engine = named}}})
                              .front();
      given_engine_ = trial.shader.engine;
      if (!given_engine_)
        throw workspace::Refusal(fmt::format("cannot use the engine '{}': {}", named->path.string(),
                                             trial.shader.entry.findings.front().message));
      engines.push_back(given_engine_.get());
    } else {
      for (const std::string& name : manifest::builtin_engine_names())
        engines.push_back(manifest::builtin_engine(name));
    }
    return survey::scan_tree(folder_, project_, engines_.emplace(std::move(engines), given_engine_ != nullptr),
                             trials_.defaults.ignore);
  }

  /// What the tree needs and the defaults lack.
  [[nodiscard]] Settings settings_for(const survey::Scan& scan) const {
    Settings settings{.include_dirs = scan.include_dirs};
    for (const FileRef& known : trials_.defaults.include_dirs) {
      std::erase_if(settings.include_dirs, [&](const FileRef& found) {
        return fs::weakly_canonical(known.path / ".") == fs::weakly_canonical(found.path);
      });
    }
    const bool has_directive =
        trials_.defaults.include_directive || (given_engine_ && given_engine_->include_directive);
    if (!has_directive && !scan.include_directive.empty()) settings.include_directive = scan.include_directive;
    return settings;
  }

  manifest::Additions find_additions(const survey::Scan& scan, const std::vector<ShaderEntry>& listed,
                                     const Settings& own_settings) {
    const survey::CodeMap map(scan);
    const std::vector<Trial> existing = trials_.run(listed);
    survey::Names placed(trials_.reads().begin(), trials_.reads().end());
    for (const ShaderEntry& entry : listed) {
      names_.insert(entry.name.value);
      for (const StageEntry& stage : entry.stages) {
        for (const FileRef& file : stage.files) placed.insert(survey::Source{file}.title());
      }
    }
    std::vector<survey::Proposal> proposals = survey::propose_programs(scan, map, folder_, *engines_);
    std::erase_if(proposals,
                  [&](const survey::Proposal& proposal) { return placed.contains(proposal.anchor->title()); });
    for (survey::Proposal& proposal : proposals) {
      for (survey::Candidate& candidate : proposal.candidates)
        candidate.entry.settings = overlay(own_settings, candidate.entry.settings);
    }
    std::vector<Chosen> found = adopt(choose_candidates(proposals, scan, map, trials_), scan);
    summary_.refused_choices = add_switches(found, trials_);
    summary_.missing_text = find_missing_text(found);
    for (const Chosen& shader : found) {
      const std::string& name = shader.candidate.entry.name.value;
      if (!shader.trial.builds() && !(summary_.missing_text && summary_.missing_text->shaders.contains(name)))
        summary_.broken.push_back(name);
      for (const survey::Source* source : shader.candidate.sources) placed.insert(source->title());
      placed.merge(shader.trial.files());
      for (const Placeholder& placeholder : shader.candidate.entry.settings.placeholders) {
        const std::vector<std::string_view> parts = split(placeholder.value, '"');
        if (parts.size() == 3)
          placed.insert(files::display_path(shader.proposal->anchor->file.path.parent_path() / parts[1]));
      }
    }
    summary_.shaders = found.size();
    list_unplaced(scan, placed);
    return complete(scan, map, existing, found);
  }

  /// Keeps each program once, and gives it a name of its own.
  std::vector<Chosen> adopt(std::vector<Chosen> all, const survey::Scan& scan) {
    std::set<std::vector<const survey::Source*>> seen;
    std::erase_if(all, [&](const Chosen& shader) {
      // A file that builds only where it is included is no program of its own.
      const bool is_part = scan.included.contains(shader.proposal->anchor->title());
      const bool is_program = shader.trial.is_sound() ||
                              !(is_part || (shader.proposal->is_optional && shader.trial.has_fault(Rule::glsl_link)));
      return !is_program || !seen.insert(shader.candidate.sources).second;
    });
    for (Chosen& shader : all) {
      std::string& name = shader.candidate.entry.name.value;
      const survey::Source& first = *shader.candidate.sources.front();
      if (names_.contains(name) && first.stage == Stage::vertex && !name.ends_with(first.stem))
        name += " with " + first.stem;
      const std::string stem = name;
      for (int copy = 2; !names_.insert(name).second; ++copy) name = fmt::format("{} {}", stem, copy);
    }
    return all;
  }

  /// Works out the uniforms and the application of the old shaders and the new ones, which may share sources.
  manifest::Additions complete(const survey::Scan& scan, const survey::CodeMap& map, const std::vector<Trial>& existing,
                               const std::vector<Chosen>& found) {
    std::vector<Addition> all;
    const auto add = [&](const ShaderEntry& entry, const Trial& trial) {
      all.push_back({&entry, rules::missing_entries(trial.shader), trial.builds(), trial.shader.engine != nullptr,
                     trial.shader.entry.settings.application});
    };
    for (const Trial& trial : existing) add(trial.shader.entry, trial);
    for (const Chosen& shader : found) add(shader.candidate.entry, shader.trial);
    add_applications(all, scan, map, trials_.workspace().shelf());

    manifest::Additions additions;
    for (size_t i = 0; i < all.size(); ++i) {
      summary_.uniforms += all[i].uniforms.size();
      for (const FileRef& source : all[i].application.sources) summary_.sources.insert(source.path);
      if (i >= existing.size()) {
        ShaderEntry& entry = additions.shaders.emplace_back(*all[i].shader);
        entry.uniforms = std::move(all[i].uniforms);
        entry.settings.application = std::move(all[i].application);
        note_guessed_uniforms(entry);
        continue;
      }
      if (!all[i].uniforms.empty()) additions.uniforms[i] = std::move(all[i].uniforms);
      if (!all[i].application.sources.empty()) additions.applications[i] = std::move(all[i].application);
    }
    std::stable_sort(additions.shaders.begin(), additions.shaders.end(),
                     [](const ShaderEntry& a, const ShaderEntry& b) { return a.name.value < b.name.value; });
    return additions;
  }

  void list_unplaced(const survey::Scan& scan, const survey::Names& placed) {
    summary_.unplaced = scan.unplaced;
    std::erase_if(summary_.unplaced, [&](const survey::Unplaced& file) {
      return placed.contains(file.file) || scan.included.contains(file.file);
    });
    for (const survey::Source& source : scan.sources) {
      if (placed.contains(source.title()) || scan.included.contains(source.title())) continue;
      summary_.unplaced.push_back(
          {source.title(), source.stage
                               ? fmt::format("no fragment shader was paired with this {}", info(*source.stage).prose)
                               : "it has no main function, and no shader includes or calls it"});
    }
  }

  fs::path folder_;
  fs::path path_;
  /// The command line's settings.
  Settings given_;
  Trials trials_;
  files::Project project_;
  std::shared_ptr<const Engine> given_engine_;
  std::optional<survey::KnownEngines> engines_;
  survey::Names names_;
  Summary summary_;
};

}  // namespace

Summary run(const workspace::Options& options, const fs::path& folder, bool update) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) throw workspace::Refusal(fmt::format("'{}' is not a folder", folder.string()));
  if (!is_taken(folder / "shaders.xml")) return Initializer(options, folder).create();
  if (update) return Initializer(options, folder).update();
  throw workspace::Refusal(
      fmt::format("'{}' is already there; --update adds to it", files::display_path(folder / "shaders.xml")));
}

}  // namespace shadertool::init
