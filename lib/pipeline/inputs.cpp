#include "pipeline/inputs.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "diag/suggest.hpp"
#include "diag/text.hpp"
#include "files/io.hpp"
#include "manifest/engine_reader.hpp"
#include "manifest/reader.hpp"
#include "pipeline/loose_file.hpp"

namespace shadertool::pipeline {
namespace fs = std::filesystem;
namespace {

/// Stands for a file that could not be read, so that a finding has something to point at.
Span start_of(const fs::path& path) { return {std::make_shared<SourceFile>(files::display_path(path), "")}; }

bool matches(const std::vector<std::string>& globs, const std::string& name) {
  return globs.empty() || std::ranges::any_of(globs, [&](const std::string& glob) {
           return glob == name || ::fnmatch(glob.c_str(), name.c_str(), 0) == 0;
         });
}

void add_named_files(const ShaderEntry& entry, std::vector<std::string>& paths) {
  for (const StageEntry& stage : entry.stages) {
    for (const auto* files : {&stage.preludes, &stage.files, &stage.epilogues}) {
      for (const FileRef& file : *files) paths.push_back(file.path);
    }
  }
  const Settings& settings = entry.settings;
  for (const PreviewImage& image : settings.preview.images) paths.push_back(image.file.path);
  if (settings.preview.mesh && settings.preview.mesh->path.has_extension())
    paths.push_back(settings.preview.mesh->path);
  if (settings.engine && settings.engine->path.extension() == ".xml") paths.push_back(settings.engine->path);
}

void drop_allowed(Findings& findings, const std::vector<Rule>& allowed) {
  std::erase_if(findings, [&](const Finding& finding) { return has(allowed, finding.rule); });
}

}  // namespace

Inputs::Inputs(const Options& options) : options_(options) {
  std::set<fs::path> seen;
  const auto add = [&](const fs::path& path) {
    if (!seen.insert(fs::weakly_canonical(fs::absolute(path))).second) return;
    (lowercase(path.extension().string()) == ".xml" ? manifests_ : loose_files_).push_back(path);
  };
  for (const fs::path& path : options.paths) {
    std::error_code error;
    if (!options.unsaved && !fs::exists(path, error)) {
      throw Refusal(fmt::format("cannot find '{}'{}", path.string(),
                                path == "shaders.xml" ? "; 'shadertool init' writes one" : ""));
    }
    if (!fs::is_directory(path)) {
      add(path);
      continue;
    }
    std::vector<fs::path> found = files::files_below(path);
    std::erase_if(found, [](const fs::path& file) { return file.filename() != "shaders.xml"; });
    if (found.empty())
      throw Refusal(fmt::format("there is no shaders.xml below '{}'; 'shadertool init' writes one", path.string()));
    std::ranges::for_each(found, add);
  }
}

files::Project& Inputs::project_in(const fs::path& folder) {
  std::vector<fs::path> roots = options_.roots;
  for (const FileRef& include_dir : options_.settings.include_dirs) roots.push_back(include_dir.path);
  if (const auto& engine = options_.settings.engine; engine && engine->path.has_parent_path())
    roots.push_back(engine->path);
  return projects_.try_emplace(folder, folder, roots).first->second;
}

bool Inputs::takes_next_turn() { return turn_++ % options_.shard.count == options_.shard.index - 1; }

void Inputs::add_manifests(Outcome& outcome) {
  for (const fs::path& path : manifests_) add_manifest(path, outcome);
  if (options_.shaders.empty() || any_match_ || !outcome.findings.empty()) return;
  throw Refusal(fmt::format("no shader matches '{}'{}", fmt::join(options_.shaders, "' or '"),
                            did_you_mean(options_.shaders.front(), names_)));
}

void Inputs::add_manifest(const fs::path& path, Outcome& outcome) {
  files::Project& project = project_in(path.parent_path());
  Manifest manifest;
  if (options_.unsaved) {
    manifest = *options_.unsaved;
  } else if (const FilePtr file =
                 project.read_or_report(path, limits::manifest_bytes, start_of(path), manifest.findings)) {
    manifest = manifest::read_manifest(file);
  }
  const Settings defaults = overlay(manifest.defaults, options_.settings);
  drop_allowed(manifest.findings, defaults.allow);
  append(outcome.findings, std::move(manifest.findings));
  const std::string shown = files::display_path(path);
  for (ShaderEntry& entry : manifest.shaders) {
    for (const StageEntry& stage : loose_files_.empty() ? std::vector<StageEntry>{} : entry.stages) {
      for (const FileRef& file : stage.files) listed_files_.insert(files::display_path(file.path));
    }
    add_named_files(entry, outcome.named_files);
    if (!options_.shaders.empty()) names_.push_back(entry.name.value);
    if (!matches(options_.shaders, entry.name.value)) continue;
    any_match_ = true;
    if (takes_next_turn()) add_shader({std::move(entry), shown}, defaults, project, outcome);
  }
}

void Inputs::add_loose_files(Outcome& outcome) {
  if (loose_files_.empty()) return;
  std::set<fs::path> reached;
  for (const std::string& path : paths()) listed_files_.insert(path);
  for (const std::string& path : listed_files_) {
    std::error_code error;
    reached.insert(fs::weakly_canonical(fs::absolute(path), error));
  }
  for (const fs::path& path : loose_files_) {
    if (takes_next_turn() && !reached.contains(fs::canonical(path))) add_loose_file(path, outcome);
  }
}

void Inputs::add_loose_file(const fs::path& path, Outcome& outcome) {
  files::Project& project = project_in(path.parent_path());
  Findings findings;
  const FilePtr file = project.read_or_report(path, limits::program_bytes, start_of(path), findings);
  const auto engine = options_.settings.engine ? find_engine(*options_.settings.engine, project, findings) : nullptr;
  if (file) {
    for (ShaderEntry& entry : loose_entries(file, options_.stage, engine.get()))
      add_shader({std::move(entry)}, options_.settings, project, outcome);
  }
  drop_allowed(findings, options_.settings.allow);
  append(outcome.findings, std::move(findings));
}

void Inputs::add_shader(Shader shader, const Settings& defaults, files::Project& project, Outcome& outcome) {
  ShaderEntry& entry = shader.entry;
  entry.settings = overlay(defaults, entry.settings);
  add_defines(entry.settings.defines, options_.settings.defines);
  if (entry.settings.engine && !entry.skipped) {
    shader.engine = find_engine(*entry.settings.engine, project, entry.findings);
    entry.skipped = shader.engine == nullptr;
  }
  outcome.shaders.push_back(std::move(shader));
  project_of_.push_back(&project);
}

std::shared_ptr<const Engine> Inputs::find_engine(const FileRef& reference, files::Project& project,
                                                  Findings& findings) {
  const std::string name = reference.path;
  if (const Engine* builtin = manifest::builtin_engine(name)) return {std::shared_ptr<void>(), builtin};
  if (!lowercase(name).ends_with(".xml")) {
    const std::vector<std::string> names = manifest::builtin_engine_names();
    const std::string guess = did_you_mean(name, names);
    std::string problem =
        fmt::format("unknown engine '{}'{}", name,
                    guess.empty() ? fmt::format("; name {}, or an .xml file", fmt::join(names, ", ")) : guess);
    if (!reference.span.file) throw Refusal(problem);
    findings.push_back({Rule::schema, std::move(problem), reference.span});
    return nullptr;
  }
  if (!reference.span.file && !fs::exists(reference.path)) throw Refusal(fmt::format("cannot find '{}'", name));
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

std::vector<std::string> Inputs::paths() const {
  std::vector<std::string> all;
  for (const auto& entry : projects_) append(all, entry.second.paths());
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  return all;
}

}  // namespace shadertool::pipeline
