#include "editor/live_check.hpp"

#include <numeric>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "heuristics/file_kinds.hpp"
#include "report/formats.hpp"

namespace shadertool::editor {
namespace fs = std::filesystem;
namespace {

using namespace std::chrono_literals;
using workspace::Check;

/// Enough to keep the workers busy, and few enough to be assembled between two keystrokes.
constexpr size_t shaders_in_a_step = 16;
/// A check that takes longer publishes what it has this often.
constexpr auto publishing_interval = 300ms;
constexpr auto longest_pause = 200ms;

/// A baseline that cannot be read leaves the findings as they are.
Outcome& concluded(Check& check, const std::function<void(const std::string&)>& complain) {
  try {
    check.conclude();
  } catch (const std::runtime_error& failure) {
    complain(failure.what());
  }
  return check.outcome();
}

}  // namespace

LiveCheck::LiveCheck(workspace::Options options, std::vector<fs::path> folders, Listener listener)
    : listener_(std::move(listener)),
      finder_(std::move(folders), options.paths),
      resources_(for_editing(std::move(options))),
      quick_(resources_.options) {
  look_at_disk();
}

workspace::Options LiveCheck::for_editing(workspace::Options options) {
  options.block_layouts = true;
  options.runs_in_background = true;
  options.interruption.is_wanted = [this, is_wanted = options.interruption.is_wanted] {
    return is_wanted() || (due_ && Clock::now() > *due_);
  };
  return options;
}

void LiveCheck::open(const fs::path& path, std::string text, bool is_glsl) {
  documents_[path].is_glsl = is_glsl || heuristics::is_named_like_glsl(path.native());
  edit(path, std::move(text));
  look_at_disk();
}

void LiveCheck::edit(const fs::path& path, std::string text) {
  files::View& view = resources_.store.view();
  replaced_.insert(view.stamp_of(path));
  view.set_unsaved(path, std::move(text));
  resources_.store.forget(documents_[path].names);
  resources_.store.forget({files::display_path(path)});
  if (project_) project_->refresh();
  if (path != focus_) documents_[path].reader.reset();
  focus_ = path;
  needs_glance_ = true;
  restart();
}

void LiveCheck::close(const fs::path& path) {
  documents_.erase(path);
  resources_.store.view().drop_unsaved(path);
  resources_.store.forget({files::display_path(path)});
  look_at_disk();
  restart();
}

void LiveCheck::look_at_disk() {
  std::vector<fs::path> open_files;
  for (const auto& document : documents_) open_files.push_back(document.first);
  std::vector<fs::path> manifests = finder_.find(open_files, resources_.store.view());
  notice_changes(false);
  if (manifests == manifests_ && (!project_ || !project_->inputs().has_moved_folder())) return;
  manifests_ = std::move(manifests);
  project_.reset();
  real_paths_.clear();
  restart();
}

void LiveCheck::note_reads() {
  if (project_) known_.merge(project_->reads());
}

void LiveCheck::notice_changes(bool only_edits) {
  const std::set<files::Stamp> replaced = std::exchange(replaced_, {});
  if (only_edits && replaced.empty()) return;
  if (has_work_ && (!only_edits || !has_all_findings_)) note_reads();
  std::vector<std::string> changed;
  for (auto& [path, stamp] : known_) {
    if (only_edits && !replaced.contains(stamp)) continue;
    const files::Stamp now = resources_.store.view().stamp_of(path);
    if (std::exchange(stamp, now) != now) changed.push_back(path);
  }
  if (changed.empty()) return;
  if (!only_edits) real_paths_.clear();
  resources_.store.forget(changed);
  if (project_ && !project_->invalidate(changed)) project_.reset();
  restart();
}

void LiveCheck::restart() {
  resources_.compilers.cancel();
  for (auto& document : documents_) {
    if (document.second.alone) document.second.alone->refresh();
  }
  has_work_ = true;
  due_.reset();
}

Check& LiveCheck::project() {
  notice_changes(true);
  if (project_) return *project_;
  for (auto& document : documents_) document.second.reader.reset();
  has_all_findings_ = false;
  for (auto& file : published_) {
    for (Finding& finding : file.second) finding.shaders.clear();
  }
  project_ = std::make_unique<Check>(resources_, manifests_, std::nullopt, workspace::Pace::in_steps);
  note_reads();
  return *project_;
}

const fs::path& LiveCheck::real_path(const std::string& shown) {
  const auto [known, is_new] = real_paths_.try_emplace(shown);
  if (is_new) known->second = files::real_path(shown);
  return known->second;
}

FilePtr LiveCheck::file(const fs::path& path) {
  return resources_.store.read(files::display_path(path), path, limits::manifest_bytes).file;
}

bool LiveCheck::is_outdated(const SourceFile& read) {
  const fs::path path = real_path(read.path());
  const FilePtr now = documents_.contains(path) ? file(path) : nullptr;
  // A manifest's reader drops the BOM.
  return now && now->text() != read.text() && now->text() != std::string(utf8_bom) + read.text();
}

bool LiveCheck::is_glsl(const fs::path& path) const {
  const auto document = documents_.find(path);
  return document != documents_.end() ? document->second.is_glsl : heuristics::is_named_like_glsl(path.native());
}

const Findings& LiveCheck::findings_in(const fs::path& path) const {
  static const Findings none;
  const auto found = published_.find(path);
  return found != published_.end() ? found->second : none;
}

std::vector<std::string> LiveCheck::names_of(const fs::path& path) {
  std::vector<std::string> names{files::display_path(path)};
  for (const auto& read : known_) {
    if (real_path(read.first).native() == path.native() && read.first != names.front()) names.push_back(read.first);
  }
  return names;
}

Readers LiveCheck::readers_of(const fs::path& path) {
  const auto find_in = [&](Check& check) {
    const std::vector<std::string> names = names_of(path);
    std::vector<size_t> shaders;
    for (size_t index = 0; index < check.outcome().shaders.size(); ++index) {
      if (std::ranges::any_of(names, [&](const std::string& name) { return check.reads_of(index).contains(name); }))
        shaders.push_back(index);
    }
    return shaders;
  };
  Readers readers{project(), find_in(project())};
  if (readers.shaders.empty() && extension_of(path.native()) != ".xml" && project_->survey_waiting()) {
    note_reads();
    readers.shaders = find_in(*project_);
  }
  const auto document = documents_.find(path);
  if (!readers.shaders.empty() || document == documents_.end() || !document->second.alone) return readers;
  Check& alone = *document->second.alone;
  std::vector<size_t> all(alone.outcome().shaders.size());
  std::iota(all.begin(), all.end(), 0);
  return {alone, all};
}

std::chrono::nanoseconds LiveCheck::pause() const {
  const bool is_about_to_finish = !needs_glance_ && replaced_.empty() && project_ && project_->waiting().empty();
  return is_about_to_finish && finishing_time_ > 20ms ? std::min<Clock::duration>(finishing_time_, longest_pause) : 0ms;
}

void LiveCheck::work() {
  try {
    step();
  } catch (const workspace::Interrupted&) {
    return;
  } catch (const std::exception& failure) {
    // The next change tries again.
    complain(failure.what());
    note_reads();
    project_.reset();
    resources_.compilers.reset();
    has_work_ = needs_glance_ = false;
    due_.reset();
  }
}

void LiveCheck::step() {
  if (needs_glance_) return glance();
  if (!resources_.compilers.resume()) project_.reset();
  if (project().waiting().empty()) return finish();
  if (due_ && Clock::now() > *due_) return publish();
  check_some_shaders();
}

void LiveCheck::glance() {
  const auto document = documents_.find(focus_);
  // The project need not be up to date, as long as only this file has changed.
  const bool is_known = document != documents_.end() && document->second.reader && project_;
  const Readers readers = is_known ? Readers{*project_, {*document->second.reader}} : readers_of(focus_);
  std::optional<Findings> findings;
  try {
    if (document != documents_.end() && !readers.shaders.empty())
      findings = quick_.glance(readers.check, readers.shaders.front(), resources_);
  } catch (const std::runtime_error&) {
    // The full check has the same trouble, and tells it.
  }
  needs_glance_ = false;
  if (!findings) return;
  std::erase_if(*findings, [&](const Finding& finding) { return real_path(finding.span.file->path()) != focus_; });
  std::string glanced;
  for (Finding& finding : *findings) {
    glanced += finding.message;
    if (&readers.check != project_.get()) finding.shaders.clear();
  }
  // These lack the findings of the driver, the application and the other programs. Unless there is news, those stay.
  if (std::exchange(document->second.glanced, glanced) == glanced && !any_error(*findings)) return;
  listener_.publish(focus_, published_[focus_] = std::move(*findings));
}

void LiveCheck::check_some_shaders() {
  const std::set<size_t>& waiting = project_->waiting();
  std::vector<size_t> shaders;
  const Readers readers = readers_of(focus_);
  const auto document = documents_.find(focus_);
  if (&readers.check == project_.get() && !readers.shaders.empty() && document != documents_.end()) {
    document->second.reader = readers.shaders.front();
    document->second.names = names_of(focus_);
    std::ranges::copy_if(readers.shaders, std::back_inserter(shaders),
                         [&](size_t index) { return waiting.contains(index); });
  }
  if (shaders.empty()) shaders.assign(waiting.begin(), waiting.end());
  shaders.resize(std::min(shaders.size(), shaders_in_a_step));
  project_->check_shaders(shaders);
  if (!due_) due_ = Clock::now() + publishing_interval;
}

bool LiveCheck::may_be_listed(const fs::path& path) {
  const Outcome& outcome = project_->outcome();
  const auto is_it = [&](const auto& input) { return real_path(input.first) == path; };
  if (std::ranges::any_of(outcome.inputs, is_it) ||
      project_->inputs().unlisted_files().ignores(files::display_path(path)))
    return true;
  const auto hides_includes = [&](const Shader& shader) {
    return std::ranges::any_of(shader.programs, std::logical_not{}, &Program::build) &&
           files::is_within(real_path(shader.manifest).parent_path(), path);
  };
  const FilePtr text = file(path);
  return text && workspace::may_be_included(text->text()) && std::ranges::any_of(outcome.shaders, hides_includes);
}

void LiveCheck::check_unlisted_files() {
  for (auto& [path, document] : documents_) {
    try {
      document.alone = document.is_glsl && !may_be_listed(path)
                           ? std::make_unique<Check>(resources_, std::vector<fs::path>{files::display_path(path)})
                           : nullptr;
    } catch (const workspace::Refusal&) {
      // Nothing tells its stage, as with an include.
      document.alone.reset();
    }
  }
}

void LiveCheck::finish() {
  const Clock::time_point start = Clock::now();
  due_.reset();
  const auto tell = [this](const std::string& text) { complain(text); };
  project_->finish();
  files::Stamps reads = concluded(*project_, tell).inputs;
  finishing_time_ = Clock::now() - start;
  check_unlisted_files();
  for (auto& document : documents_) {
    if (document.second.alone) reads.merge(files::Stamps(concluded(*document.second.alone, tell).inputs));
  }
  has_all_findings_ = true;
  publish();
  for (const std::string& notice : project_->outcome().notices) complain(notice);

  // A dropped job may never end, and only a wait replaces its worker.
  resources_.compilers.wait();
  has_work_ = false;
  known_ = std::move(reads);
  resources_.keep_only(known_);
  std::erase_if(real_paths_, [&](const auto& entry) { return !known_.contains(entry.first); });
  // A manifest has no shaders while it is half typed, and its builds are wanted again a moment later.
  if (!project_->outcome().shaders.empty() || !any_error(project_->outcome().findings)) resources_.compilers.tidy();
  resources_.cache.trim();
}

void LiveCheck::publish() {
  due_.reset();
  const bool is_complete = project_->waiting().empty();
  const Outcome& outcome = is_complete ? project_->outcome() : concluded(*project_, [](const std::string&) {});
  std::map<fs::path, Findings> by_file;
  for (Finding finding : outcome.findings) {
    const fs::path& path = real_path(finding.span.file->path());
    // A shader that waits has its findings in the older text.
    if (!is_complete && is_outdated(*finding.span.file)) continue;
    if (std::string names = report::affected_shaders(outcome, finding); !names.empty())
      finding.notes.push_back({std::move(names)});
    by_file[path].push_back(std::move(finding));
  }
  for (const auto& [path, document] : documents_) {
    for (Finding finding : document.alone ? document.alone->outcome().findings : Findings{}) {
      finding.shaders.clear();
      if (const fs::path& own = real_path(finding.span.file->path()); own == path || !by_file.contains(own))
        by_file[own].push_back(std::move(finding));
    }
    if (is_complete) by_file[path];
  }
  if (has_all_findings_) {
    for (const auto& file : published_) by_file[file.first];
  }
  for (auto& [path, findings] : by_file) {
    listener_.publish(path, findings);
    published_[path] = std::move(findings);
  }
  std::erase_if(published_, [](const auto& file) { return file.second.empty(); });
}

void LiveCheck::complain(const std::string& text) {
  if (complaints_.insert(text).second) listener_.complain(text);
}

}  // namespace shadertool::editor
