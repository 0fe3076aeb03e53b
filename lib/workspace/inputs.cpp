#include "workspace/inputs.hpp"

#include <fnmatch.h>

#include "base/build_id.hpp"
#include "base/bytes.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/suggest.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/snapshot.hpp"
#include "manifest/engine_reader.hpp"
#include "manifest/passes.hpp"
#include "manifest/reader.hpp"
#include "workspace/builder.hpp"
#include "workspace/findings.hpp"
#include "workspace/loose_file.hpp"
#include "workspace/manifest_search.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;
namespace {

/// Stands for a file that could not be read, so that a finding has something to point at.
Span start_of(const fs::path& path) { return {std::make_shared<SourceFile>(files::display_path(path), "")}; }

bool is_xml(const fs::path& path) { return lowercase(path.native()).ends_with(".xml"); }

std::string advice_without_manifest(const fs::path& folder, const files::View& view) {
  const std::vector<fs::path> above = manifests_above(folder / manifest_name, view);
  return above.empty() ? "'shadertool init' writes one" : fmt::format("did you mean '{}'?", above.front().string());
}

[[noreturn]] void refuse_absent(const fs::path& path, const files::View& view) {
  if (view.snapshot() != nullptr && files::stamp_of(path) != 0)
    throw Refusal(fmt::format("'{}' is on disk, but not in {}", path.string(), view.snapshot()->title()));
  throw Refusal(fmt::format("cannot find '{}'{}", path.string(),
                            path == manifest_name ? "; " + advice_without_manifest(".", view) : ""));
}

/// Checking the schema would take a quarter of a cached run, so a pass is remembered.
Manifest read_manifest(const FilePtr& file, cache::Cache& cache) {
  const std::string key = hash_of({"sound manifest", build_id(), file->text()});
  const bool is_known_sound = cache.load(key).has_value();
  Manifest manifest = manifest::read_manifest(file, is_known_sound);
  if (!is_known_sound && manifest.is_sound()) cache.store(key, "");
  return manifest;
}

}  // namespace

Inputs::Inputs(Resources& resources, Outcome& outcome, const std::vector<fs::path>& paths,
               std::optional<Manifest> unsaved)
    : resources_(resources),
      options_(resources.options),
      view_(resources.store.view()),
      outcome_(outcome),
      unsaved_(std::move(unsaved)) {
  for (const fs::path& path : paths) {
    const files::Kind kind = view_.kind_of(path);
    if (!unsaved_ && kind == files::Kind::absent) refuse_absent(path, view_);
    kind == files::Kind::folder ? add_folder(path) : add_path(path);
  }
}

void Inputs::add_folder(const fs::path& folder) {
  ManifestSearch search = find_manifests(folder, options_);
  if (search.manifests.empty()) {
    if (view_.snapshot() != nullptr)
      throw Refusal(fmt::format("{} has no shaders.xml below '{}'", view_.snapshot()->title(), folder.string()));
    throw Refusal(
        fmt::format("there is no shaders.xml below '{}'; {}", folder.string(),
                    search.notices.empty() ? advice_without_manifest(folder, view_) : search.notices.front()));
  }
  for (const fs::path& path : search.manifests) add_path(path);
  if (options_.shaders.empty() && options_.shard.index == 1) {
    for (const fs::path& path : search.shader_files) unlisted_files_.add(path, project_in(folder));
  }
  for (const auto& searched : search.folders) outcome_.searched_folders.push_back(searched.first);
  append(outcome_.notices, std::move(search.notices));
}

void Inputs::add_path(const fs::path& path) {
  if (is_unseen(path)) (is_xml(path) ? manifests_ : loose_files_).push_back(path);
}

bool Inputs::is_unseen(const fs::path& path) {
  // A link to a file in another folder is an input of its own, since the paths in it start from the link's folder.
  return seen_.insert(view_.real_path(path.parent_path()) / view_.real_path(path).relative_path()).second;
}

files::Project& Inputs::project_in(const fs::path& folder) {
  const auto known = projects_.find(folder);
  return (known != projects_.end()
              ? known
              : projects_.emplace(folder, project_around(resources_.store, folder, options_)).first)
      ->second;
}

bool Inputs::matches(const std::string& name) const {
  return options_.shaders.empty() || std::ranges::any_of(options_.shaders, [&](const std::string& glob) {
           return glob == name || ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
         });
}

bool Inputs::takes_next_turn() { return turn_++ % options_.shard.count == options_.shard.index - 1; }

void Inputs::add_manifests() {
  for (const fs::path& path : manifests_) add_manifest(path);
  if (has(options_.settings.allow, Rule::unlisted_file)) unlisted_files_ = {};
  if (!seeks_manifests() && !options_.may_select_nothing) refuse_empty_selection();
}

void Inputs::refuse_empty_selection() const {
  if (options_.shaders.empty() || turn_ > 0 || !outcome_.findings.empty()) return;
  throw Refusal(fmt::format("no shader matches '{}'{}", fmt::join(options_.shaders, "' or '"),
                            did_you_mean(options_.shaders.front(), names_of(listings_))));
}

std::vector<bool> Inputs::select_readers(Manifest& manifest, const Settings& defaults, files::Project& project,
                                         SoughtFiles& sought) {
  std::vector<bool> reads;
  std::vector<bool> may_read;
  for (const ShaderEntry& entry : manifest.shaders) {
    const Shader shader = configured({entry, sources_.back()}, defaults, project);
    reads_.merge(project.take_reads());
    Survey survey = survey_shader(shader, project, resources_);
    reads.push_back(sought.is_for(shader, survey));
    may_read.push_back(!survey.is_whole);
    reads_.merge(survey.reads);
  }
  // Checked alone, a file that a broken entry is meant to read would get findings that are not true.
  const bool is_in_doubt = has(may_read, true) || !manifest.hiding_shaders.empty();
  const FilePtr text = project.read(sources_.back(), limits::manifest_bytes).file;
  const std::vector<fs::path> given_up =
      is_in_doubt ? sought.give_up(text ? text->text() : "") : std::vector<fs::path>{};
  for (const fs::path& file : given_up) {
    outcome_.notices.push_back(fmt::format(
        "'{}' was not checked, since a fault of '{}' hides whether a shader reads it; --stage checks it alone",
        file.string(), sources_.back().string()));
  }
  for (size_t index = 0; index < reads.size() && !given_up.empty(); ++index)
    reads[index] = reads[index] || may_read[index];
  if (given_up.empty() && !has(reads, true)) manifest.findings = manifest.hiding_shaders = {};
  return reads;
}

void Inputs::add_manifest(const fs::path& path, SoughtFiles* sought) {
  files::Project& project = project_in(path.parent_path());
  Manifest manifest;
  if (unsaved_) {
    manifest = std::move(*unsaved_);
  } else if (const FilePtr file =
                 project.read_or_report(path, limits::manifest_bytes, start_of(path), manifest.findings)) {
    manifest = read_manifest(file, resources_.cache);
  } else {
    manifest.hiding_shaders = manifest.findings;
  }
  const Settings defaults = overlay(manifest.defaults, options_.settings);
  for (const FileRef& pattern : defaults.ignore) unlisted_files_.ignore(pattern.path);
  // What a broken manifest lists is not known.
  if (!manifest.is_sound() || has(defaults.allow, Rule::unlisted_file))
    unlisted_files_.ignore(path.parent_path() / ".");
  const std::string shown = sources_.emplace_back(files::display_path(path));
  std::vector<bool> is_selected = sought != nullptr ? select_readers(manifest, defaults, project, *sought)
                                                    : std::vector<bool>(manifest.shaders.size(), true);
  for (size_t index = 0; index < is_selected.size(); ++index)
    is_selected[index] = is_selected[index] && matches(manifest.shaders[index].name.value) && takes_next_turn();
  add_findings(std::move(manifest.findings), manifest.hiding_shaders, defaults.allow);
  for (const size_t index :
       options_.builds_image_sources ? manifest::image_sources(manifest, is_selected) : std::set<size_t>{}) {
    if (is_selected[index]) continue;
    Shader shader = configured({manifest.shaders[index], shown}, defaults, project);
    shader.index_uniforms();
    suppliers_.push_back({shader, &project, presets_of(shader, project)});
  }
  for (size_t index = 0; index < manifest.shaders.size(); ++index) {
    ShaderEntry& entry = manifest.shaders[index];
    for (const FileRef* file : named_files(entry)) outcome_.named_files.push_back(file->path);
    has_unread_entry_ |= entry.skipped;
    listings_.push_back({shown, entry.name.value, is_selected[index]});
    if (is_selected[index]) {
      add_shader(configured({std::move(entry), shown}, defaults, project), project);
    } else if (!loose_files_.empty() || !unlisted_files_.empty() || options_.lists_branches ||
               !defaults.application.sources.empty() || !entry.settings.application.sources.empty()) {
      // Which files, branches and names count as used must not depend on what is selected.
      add_bystander(configured({std::move(entry), shown}, defaults, project), project);
    }
  }
  reads_.merge(project.take_reads());
}

void Inputs::add_loose_files(const files::Stamps& assembled) {
  std::set<fs::path> reached;
  for (const auto& read : reads_) reached.insert(view_.real_path(read.first));
  for (const auto& read : assembled) reached.insert(view_.real_path(read.first));
  for (const std::string& named : outcome_.named_files) reached.insert(view_.real_path(named));
  const auto is_reached = [&](const fs::path& path) { return reached.contains(view_.real_path(path)); };

  SoughtFiles sought(view_);
  std::vector<fs::path> above;
  for (const fs::path& path : loose_files_) {
    if (!seeks_manifests() || is_reached(path)) continue;
    sought.add(path);
    append(above, manifests_above(path, view_));
  }
  for (const fs::path& path : above) {
    if (is_unseen(path)) add_manifest(path, &sought);
  }
  if (seeks_manifests()) refuse_empty_selection();
  for (const fs::path& path : loose_files_) {
    if (takes_next_turn() && !is_reached(path) && !sought.is_settled(path)) add_loose_file(path);
  }
  if (options_.settings.targets && !options_.link_loose_files &&
      std::ranges::any_of(outcome_.shaders, &Shader::is_loose))
    outcome_.notices.emplace_back("a loose file is not linked, so the target's limits were not counted for it");
}

void Inputs::add_loose_file(const fs::path& path) {
  files::Project& project = project_in(path.parent_path());
  const fs::path& shown = sources_.emplace_back(files::display_path(path));
  Findings findings;
  const FilePtr file = project.read_or_report(path, limits::program_bytes, start_of(path), findings);
  const Findings hiding = findings;
  const auto engine = options_.settings.engine ? find_engine(*options_.settings.engine, project, findings) : nullptr;
  const auto is_its_source = [&](const Shader& shader) { return has_as_source(shader, path); };
  const bool is_source = std::ranges::any_of(outcome_.shaders, is_its_source) ||
                         std::ranges::any_of(bystanders_, is_its_source, &Bystander::shader);
  for (ShaderEntry& entry :
       file ? loose_entries(file, options_.stage, engine.get(), is_source) : std::vector<ShaderEntry>{}) {
    listings_.push_back({shown, entry.name.value, true});
    add_shader(configured({std::move(entry)}, options_.settings, project), project);
  }
  add_findings(std::move(findings), hiding, options_.settings.allow);
  reads_.merge(project.take_reads());
}

void Inputs::add_findings(Findings findings, const Findings& hiding, const std::vector<Rule>& allowed) {
  for (const Finding& cause : hiding) {
    if (!has(allowed, cause.rule)) continue;
    findings.push_back(not_checked("what stands here", cause.span, cause));
    silently_unread_.push_back(cause.span);
  }
  std::erase_if(findings, [&](const Finding& finding) { return has(allowed, finding.rule); });
  append(outcome_.findings, std::move(findings));
}

std::vector<EngineUniform> Inputs::presets_of(const Shader& shader, files::Project& project) {
  if (!shader.engine || shader.engine->preset_extension.empty() || shader.is_loose()) return {};
  const fs::path folder = fs::path(shader.manifest).parent_path();
  const std::string& extension = shader.engine->preset_extension;
  return presets_.try_emplace({folder, extension}, folder, extension, project, reads_)
      .first->second.uniforms_of(shader.entry);
}

void Inputs::add_shader(Shader shader, files::Project& project) {
  preset_uniforms_.push_back(presets_of(shader, project));
  outcome_.shaders.emplace_back(std::move(shader)).index_uniforms();
  project_of_.push_back(&project);
}

void Inputs::add_bystander(Shader shader, files::Project& project) {
  reads_.merge(project.take_reads());
  Survey survey = survey_shader(shader, project, resources_);
  bystanders_branches_.add(survey.branches);
  reads_.insert(survey.reads.begin(), survey.reads.end());
  if (!shader.entry.settings.application.sources.empty())
    bystanders_.push_back({std::move(shader), &project, std::move(survey.reads)});
}

Shader Inputs::configured(Shader shader, const Settings& defaults, files::Project& project) {
  ShaderEntry& entry = shader.entry;
  entry.settings = overlay(defaults, entry.settings);
  add_defines(entry.settings.defines, options_.settings.defines);
  if (entry.settings.engine && !entry.skipped) {
    shader.engine = find_engine(*entry.settings.engine, project, entry.findings);
    entry.skipped = shader.engine == nullptr;
  }
  return shader;
}

std::shared_ptr<const Engine> Inputs::find_engine(const FileRef& reference, files::Project& project,
                                                  Findings& findings) {
  const std::string name = reference.path;
  if (const Engine* builtin = manifest::builtin_engine(name)) return {std::shared_ptr<void>(), builtin};
  if (!is_xml(name)) {
    const std::vector<std::string> names = manifest::builtin_engine_names();
    const std::string guess = did_you_mean(name, names);
    std::string problem =
        fmt::format("unknown engine '{}'{}", name,
                    guess.empty() ? fmt::format("; name {}, or an .xml file", fmt::join(names, ", ")) : guess);
    if (!reference.span.file) throw Refusal(problem);
    findings.push_back({Rule::schema, std::move(problem), reference.span});
    if (const auto meant = closest(name, names)) findings.back().offer(name, *meant);
    return nullptr;
  }
  if (!reference.span.file && view_.kind_of(reference.path) == files::Kind::absent)
    refuse_absent(reference.path, view_);
  const FilePtr file = project.read_or_report(reference.path, limits::manifest_bytes,
                                              reference.span.file ? reference.span : start_of(name), findings);
  if (!file) return nullptr;
  const auto [known, is_new] = engines_.try_emplace(file->path());
  auto& [engine, faults] = known->second;
  if (auto read = is_new ? manifest::read_engine(file, faults) : std::nullopt)
    engine = std::make_shared<const Engine>(std::move(*read));
  append(findings, faults);
  return engine;
}

bool Inputs::has_moved_folder() const {
  return std::ranges::any_of(projects_, [](const auto& entry) { return entry.second.has_moved_folder(); });
}

void Inputs::refresh() {
  for (auto& entry : projects_) entry.second.refresh();
}

}  // namespace shadertool::workspace
