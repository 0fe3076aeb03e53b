#include "commands/init.hpp"

#include <utility>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "commands/init_application.hpp"
#include "files/io.hpp"
#include "files/paths.hpp"
#include "manifest/embedded.hpp"
#include "manifest/engine_reader.hpp"
#include "manifest/reader.hpp"
#include "manifest/writer.hpp"
#include "rules/uniforms.hpp"
#include "survey/propose.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::commands {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view schema_name = "shaders.xsd";

/// Also by a link that leads nowhere.
bool is_taken(const fs::path& path) {
  std::error_code absent;
  return fs::exists(fs::symlink_status(path, absent));
}

bool builds(const Shader& shader) {
  return !shader.programs.empty() && std::ranges::all_of(shader.programs, &Program::builds);
}

bool fails_to_link(const Shader& shader) {
  return std::ranges::any_of(shader.programs, [](const Program& program) {
    return program.build && std::ranges::count(program.build->messages, Rule::glsl_link, &Message::rule) > 0;
  });
}

/// The shaders that build, and whose engine agrees with their uniforms.
std::vector<bool> sound_shaders(const Outcome& outcome) {
  std::vector<bool> sound;
  for (const Shader& shader : outcome.shaders) sound.push_back(builds(shader));
  for (const Finding& finding : outcome.findings) {
    if (finding.rule != Rule::uniform_type) continue;
    for (const size_t shader : finding.shaders) sound[shader] = false;
  }
  return sound;
}

/// The command line's settings go into the manifest that is tried, and so must not be applied again.
workspace::Options options_for_trials(workspace::Options options, const fs::path& manifest) {
  for (const FileRef& include_dir : options.settings.include_dirs) options.roots.push_back(include_dir.path);
  options.settings = {};
  options.reads_application = false;
  options.paths = {manifest};
  return options;
}

struct NewShader {
  /// Without uniforms.
  ShaderEntry entry;
  std::vector<UniformEntry> uniforms;
  bool builds = false;
};

class Initializer {
 public:
  Initializer(const workspace::Options& options, const fs::path& folder)
      : folder_(folder),
        path_(folder / "shaders.xml"),
        given_(options.settings),
        workspace_(options_for_trials(options, path_)),
        project_(workspace_.store(), folder, {}) {
    summary_.manifest = files::display_path(path_);
  }

  InitSummary create() && {
    const survey::Scan scan = survey::scan_tree(folder_, project_);
    const survey::CodeMap map(scan);
    Manifest manifest{given_};
    append(manifest.defaults.include_dirs, scan.include_dirs);
    std::vector<NewShader> found = new_shaders(scan, map, manifest.defaults, {});
    manifest.shaders = complete(scan, map, {}, std::move(found), {}).shaders;
    share_application(manifest);
    if (manifest.shaders.empty()) {
      const std::string hint = summary_.unplaced.empty() ? ""
                                                         : fmt::format("; '{}': {}", summary_.unplaced.front().file,
                                                                       summary_.unplaced.front().reason);
      throw workspace::Refusal(fmt::format("found no GLSL program below '{}'{}", folder_.string(), hint));
    }
    if (is_taken(path_))
      throw workspace::Refusal(fmt::format("'{}' has appeared meanwhile; --update adds to it", summary_.manifest));
    if (!is_taken(folder_ / schema_name)) files::replace_file(folder_ / schema_name, manifest::manifest_xsd());
    files::replace_file(path_, manifest::write_manifest(manifest, folder_, schema_name));
    return std::move(summary_);
  }

  InitSummary update() && {
    const files::Read& read = project_.read(path_, limits::manifest_bytes);
    if (!read.file) throw workspace::Refusal(read.problem);
    const Manifest manifest = manifest::read_manifest(read.file);
    if (!manifest.is_sound()) {
      throw workspace::Refusal(fmt::format(
          "'{}' is not well-formed or breaks the schema; 'shadertool validate' shows where", summary_.manifest));
    }
    const Outcome existing = check(manifest);
    for (const Shader& shader : existing.shaders) names_.insert(shader.entry.name.value);
    const survey::Scan scan = survey::scan_tree(folder_, project_);
    const survey::CodeMap map(scan);
    for (const FileRef& include_dir : scan.include_dirs) {
      const auto is_same = [&](const FileRef& known) {
        return fs::weakly_canonical(known.path / ".") == fs::weakly_canonical(include_dir.path);
      };
      if (std::ranges::none_of(manifest.defaults.include_dirs, is_same)) given_.include_dirs.push_back(include_dir);
    }
    own_settings_ = given_;
    const manifest::Additions additions =
        complete(scan, map, existing, new_shaders(scan, map, manifest.defaults, existing), manifest.defaults);
    if (additions.shaders.empty() && additions.uniforms.empty() && additions.applications.empty())
      return std::move(summary_);
    if (files::stamp_of(path_) != read.stamp)
      throw workspace::Refusal(
          fmt::format("'{}' was changed meanwhile, so nothing was added; try again", summary_.manifest));
    files::write_file(path_, manifest::extend_manifest(read.file, additions, folder_));
    return std::move(summary_);
  }

 private:
  Outcome check(const Manifest& manifest) {
    Outcome outcome = workspace_.check_unsaved(manifest).outcome();
    if (!outcome.notices.empty()) summary_.notices = outcome.notices;
    return outcome;
  }

  /// Works out the uniforms and the application of the old shaders and the new ones, which may share sources.
  manifest::Additions complete(const survey::Scan& scan, const survey::CodeMap& map, const Outcome& existing,
                               std::vector<NewShader> found, const Settings& defaults) {
    std::vector<Addition> all;
    for (const Shader& shader : existing.shaders)
      all.push_back({&shader.entry, rules::missing_entries(shader), builds(shader), shader.entry.settings.application});
    for (NewShader& shader : found)
      all.push_back({&shader.entry, std::move(shader.uniforms), shader.builds, defaults.application});
    add_applications(all, scan, map, workspace_.shelf());

    manifest::Additions additions;
    for (size_t i = 0; i < all.size(); ++i) {
      summary_.uniforms += all[i].uniforms.size();
      for (const FileRef& source : all[i].application.sources) summary_.sources.insert(source.path);
      if (i >= existing.shaders.size()) {
        ShaderEntry& entry = additions.shaders.emplace_back(*all[i].shader);
        entry.uniforms = std::move(all[i].uniforms);
        entry.settings.application = std::move(all[i].application);
        continue;
      }
      if (!all[i].uniforms.empty()) additions.uniforms[i] = std::move(all[i].uniforms);
      if (!all[i].application.sources.empty()) additions.applications[i] = std::move(all[i].application);
    }
    return additions;
  }

  /// Builds all candidates, and again in a better language where the compilers know one.
  Outcome try_candidates(std::vector<survey::Proposal>& proposals, const Settings& defaults) {
    const auto check_all = [&] {
      Manifest trial{defaults};
      for (const survey::Proposal& proposal : proposals) {
        for (const survey::Candidate& candidate : proposal.candidates) trial.shaders.push_back(candidate.entry);
      }
      return check(trial);
    };
    Outcome outcome = check_all();
    bool changed = false;
    auto shader = outcome.shaders.begin();
    for (survey::Proposal& proposal : proposals) {
      for (survey::Candidate& candidate : proposal.candidates) {
        const auto& programs = (shader++)->programs;
        if (programs.empty() || !programs.front().build || !programs.front().build->better_language) continue;
        candidate.entry.settings.glsl_version = {*programs.front().build->better_language};
        changed = true;
      }
    }
    return changed ? check_all() : std::move(outcome);
  }

  std::vector<survey::Proposal> new_proposals(const survey::Scan& scan, const survey::CodeMap& map,
                                              const Settings& defaults, const survey::Names& listed) {
    std::vector<const Engine*> engines;
    for (const std::string& name :
         defaults.engine || given_.engine ? std::vector<std::string>{} : manifest::builtin_engine_names()) {
      engines.push_back(manifest::builtin_engine(name));
    }
    std::vector<survey::Proposal> proposals = survey::propose_programs(scan, map, folder_, engines);
    std::erase_if(proposals,
                  [&](const survey::Proposal& proposal) { return listed.contains(proposal.anchor->title()); });
    for (survey::Proposal& proposal : proposals) {
      for (survey::Candidate& candidate : proposal.candidates)
        candidate.entry.settings = overlay(own_settings_, candidate.entry.settings);
    }
    return proposals;
  }

  std::vector<NewShader> new_shaders(const survey::Scan& scan, const survey::CodeMap& map, const Settings& defaults,
                                     const Outcome& existing) {
    survey::Names placed;
    for (const auto& input : existing.inputs) placed.insert(input.first);
    for (const Shader& shader : existing.shaders) {
      for (const StageEntry& stage : shader.entry.stages) {
        for (const FileRef& file : stage.files) placed.insert(survey::Source{file}.title());
      }
    }
    std::vector<survey::Proposal> proposals = new_proposals(scan, map, defaults, placed);
    const Outcome outcome = try_candidates(proposals, defaults);
    const std::vector<bool> sound = sound_shaders(outcome);

    std::vector<NewShader> shaders;
    std::set<std::vector<const survey::Source*>> adopted;
    size_t first = 0;
    for (const survey::Proposal& proposal : proposals) {
      size_t choice = 0;
      while (choice < proposal.candidates.size() && !sound[first + choice]) ++choice;
      const bool found = choice < proposal.candidates.size();
      if (!found) choice = proposal.fallback;
      const survey::Candidate& candidate = proposal.candidates[choice];
      const Shader& checked = outcome.shaders[first + choice];
      // A file that builds only where it is included is no program of its own.
      const bool is_program = found || (!scan.included.contains(proposal.anchor->title()) &&
                                        !(proposal.is_optional && fails_to_link(checked)));
      if (is_program && adopted.insert(candidate.sources).second) {
        for (const survey::Source* source : candidate.sources) placed.insert(source->title());
        shaders.push_back(adopt(candidate, checked));
      }
      first += proposal.candidates.size();
    }
    list_unplaced(scan, placed);
    std::stable_sort(shaders.begin(), shaders.end(),
                     [](const NewShader& a, const NewShader& b) { return a.entry.name.value < b.entry.name.value; });
    return shaders;
  }

  NewShader adopt(const survey::Candidate& candidate, const Shader& checked) {
    ShaderEntry entry = candidate.entry;
    if (const survey::Source& first = *candidate.sources.front();
        names_.contains(entry.name.value) && first.stage == Stage::vertex && !entry.name.value.ends_with(first.stem))
      entry.name.value += " with " + first.stem;
    const std::string stem = entry.name.value;
    for (int copy = 2; !names_.insert(entry.name.value).second; ++copy)
      entry.name.value = fmt::format("{} {}", stem, copy);
    ++summary_.shaders;
    if (!builds(checked)) summary_.broken.push_back(entry.name.value);
    return {std::move(entry), rules::missing_entries(checked), builds(checked)};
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
  /// The command line's settings, which become the defaults of a new manifest.
  Settings given_;
  /// What each new shader has to state itself, since the manifest's defaults stay as they are.
  Settings own_settings_;
  workspace::Workspace workspace_;
  files::Project project_;
  survey::Names names_;
  InitSummary summary_;
};

}  // namespace

InitSummary init(const workspace::Options& options, const fs::path& folder, bool update) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) throw workspace::Refusal(fmt::format("'{}' is not a folder", folder.string()));
  if (!is_taken(folder / "shaders.xml")) return Initializer(options, folder).create();
  if (update) return Initializer(options, folder).update();
  throw workspace::Refusal(
      fmt::format("'{}' is already there; --update adds to it", files::display_path(folder / "shaders.xml")));
}

}  // namespace shadertool::commands
