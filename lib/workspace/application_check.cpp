#include "workspace/application_check.hpp"

#include <set>

#include "application/cross_check.hpp"
#include "base/format.hpp"
#include "base/ranges.hpp"
#include "files/paths.hpp"
#include "workspace/findings.hpp"
#include "workspace/source_files.hpp"

namespace shadertool::workspace {
namespace {

/// Leaves the first findings of each rule in each file, so that generated code cannot flood the output.
void fold_floods(Findings& findings) {
  std::map<std::pair<Rule, const SourceFile*>, std::vector<size_t>> alike;
  for (size_t i = 0; i < findings.size(); ++i) alike[{findings[i].rule, findings[i].span.file.get()}].push_back(i);
  for (const auto& [kind, indices] : alike) {
    if (indices.size() <= limits::findings_of_a_source) continue;
    Finding& last = findings[indices[limits::findings_of_a_source - 1]];
    last.notes.push_back({fmt::format("this file has {} more like it", indices.size() - limits::findings_of_a_source)});
    for (size_t i = limits::findings_of_a_source; i < indices.size(); ++i) {
      append(last.shaders, std::exchange(findings[indices[i]].shaders, {}));
      sort_distinct(last.shaders);
    }
  }
  std::erase_if(findings, [](const Finding& finding) { return finding.shaders.empty(); });
}

class ApplicationCheck {
 public:
  ApplicationCheck(const std::vector<UsedShader>& shaders, Resources& resources)
      : shaders_(shaders), resources_(resources) {
    for (const UsedShader& used : shaders_) add_texts(used, subjects_.emplace_back(application::Subject{used.shader}));
    for (size_t subject = 0; subject < shaders_.size(); ++subject) lacks_sources_.push_back(!add_sources(subject));
  }

  [[nodiscard]] std::vector<application::Naming> namings_of(std::string_view word) const {
    std::vector<application::Naming> namings = application::namings_of(application::Scope(subjects_), word);
    for (application::Naming& naming : namings) {
      std::erase_if(naming.shaders, [&](size_t subject) { return !shaders_[subject].index; });
      for (size_t& shader : naming.shaders) shader = *shaders_[shader].index;
    }
    return namings;
  }

  ApplicationOutcome run() && {
    const application::Scope scope(subjects_);
    for (Finding& finding : application::cross_check(scope)) {
      // The source that could not be read may have the name.
      if (finding.rule == Rule::app_unset_uniform && lacks_sources_[finding.shaders.front()]) continue;
      add(std::move(finding));
    }
    if (resources_.options.folds_floods) fold_floods(outcome_.findings);
    for (size_t subject = 0; subject < shaders_.size(); ++subject) {
      if (resources_.options.name_places && shaders_[subject].index)
        shaders_[subject].shader->named_at = application::places_of_names(scope, subject);
    }
    return std::move(outcome_);
  }

 private:
  struct Match {
    application::Sources sources;
    Findings faults;
  };

  /// `finding` names subjects.
  void add(Finding finding) {
    std::vector<size_t> shown;
    for (const size_t subject : finding.shaders) {
      const UsedShader& used = shaders_[subject];
      if (used.index && !has(used.shader->entry.settings.allow, finding.rule)) shown.push_back(*used.index);
    }
    finding.shaders = std::move(shown);
    if (!finding.shaders.empty() && !is_allowed_in_place(finding)) outcome_.findings.push_back(std::move(finding));
  }

  void add_texts(const UsedShader& used, application::Subject& subject) {
    Findings told_elsewhere;
    std::set<std::string> named;
    for (const StageEntry& stage : used.shader->entry.stages) {
      for (const auto* references : {&stage.preludes, &stage.files, &stage.epilogues}) {
        for (const FileRef& reference : *references) {
          const FilePtr file = used.project->read(reference.path, limits::program_bytes).file;
          if (!file) continue;
          named.insert(file->path());
          const source::GlslText* text =
              resources_.library.named(file, reference, used.shader->entry.settings.defines, told_elsewhere);
          if (text == nullptr) continue;
          subject.texts.push_back(text);
          if (text->mapped().text().size() + utf8_bom.size() >= file->text().size()) glsl_files_.insert(file->path());
          if (stage.stage == Stage::vertex) subject.vertex_texts.push_back(text);
        }
      }
    }
    used.project->take_reads();
    for (const auto& read : *used.reads) {
      const source::GlslText* text = resources_.library.find_included(read.first);
      if (text != nullptr) glsl_files_.insert(read.first);
      if (text != nullptr && !named.contains(read.first)) subject.texts.push_back(text);
    }
  }

  /// False if one cannot be read.
  bool add_sources(size_t subject) {
    const UsedShader& used = shaders_[subject];
    bool is_whole = true;
    for (const FileRef& source : used.shader->entry.settings.application.sources) {
      const auto [known, is_new] = matches_.try_emplace({used.project, source.path.native()});
      Match& match = known->second;
      if (is_new) match = read_source(source, *used.project, used.shader->entry.settings.engine);
      if (!has(subjects_[subject].sources, &match.sources)) subjects_[subject].sources.push_back(&match.sources);
      is_whole &= match.faults.empty();
      for (Finding fault : match.faults) {
        fault.span = source.span;
        if (has(used.shader->entry.settings.allow, fault.rule)) fault = not_checked("this source", source.span, fault);
        fault.shaders = {subject};
        add(std::move(fault));
      }
    }
    return is_whole;
  }

  Match read_source(const FileRef& source, files::Project& project, const std::optional<FileRef>& engine) {
    SourceFiles found = find_source_files(source, project, resources_);
    const std::string engine_file = engine ? files::display_path(engine->path) : "";
    std::erase_if(found.files, [&](const FilePtr& file) {
      return glsl_files_.contains(file->path()) || file->path() == engine_file;
    });
    outcome_.reads.merge(found.reads);
    return {resources_.shelf.read(found.files), std::move(found.findings)};
  }

  const std::vector<UsedShader>& shaders_;
  Resources& resources_;
  std::vector<application::Subject> subjects_;
  std::vector<bool> lacks_sources_;
  /// Those that a shader takes whole.
  std::set<std::string> glsl_files_;
  std::map<std::pair<const files::Project*, std::string>, Match> matches_;
  ApplicationOutcome outcome_;
};

}  // namespace

ApplicationOutcome check_application(const std::vector<UsedShader>& shaders, Resources& resources) {
  return ApplicationCheck(shaders, resources).run();
}

std::vector<application::Naming> find_namings(const std::vector<UsedShader>& shaders, Resources& resources,
                                              std::string_view word) {
  return ApplicationCheck(shaders, resources).namings_of(word);
}

}  // namespace shadertool::workspace
