#include "commands/diff.hpp"

#include "base/ranges.hpp"
#include "baseline/records.hpp"
#include "changes/shader_changes.hpp"
#include "commands/diff_pictures.hpp"
#include "files/paths.hpp"
#include "files/snapshot.hpp"
#include "manifest/writer.hpp"
#include "workspace/manifest_search.hpp"
#include "workspace/screening.hpp"
#include "workspace/workspace.hpp"

namespace shadertool::commands {
namespace {

using changes::ShaderChange;
using workspace::Check;

using ShaderKey = std::pair<std::string, std::string>;

/// Entries that share a name are told apart by their order.
std::map<ShaderKey, size_t> shaders_by_key(const Outcome& outcome) {
  std::map<ShaderKey, size_t> indices;
  for (size_t index = 0; index < outcome.shaders.size(); ++index) {
    ShaderKey key{outcome.shaders[index].manifest, outcome.shaders[index].entry.name.value};
    while (!indices.try_emplace(key, index).second) key.second += '\n';
  }
  return indices;
}

std::string preview_text(const Shader& shader) {
  ShaderEntry only_preview;
  only_preview.settings.preview = shader.entry.settings.preview;
  return manifest::write_entry(only_preview, ".");
}

class Comparer {
 public:
  Comparer(Check& before, Check& after) : before_(before), after_(after) {}

  std::vector<ShaderChange> run() && {
    std::map<ShaderKey, size_t> unmatched = shaders_by_key(before_.outcome());
    for (const auto& [key, index] : shaders_by_key(after_.outcome())) {
      const auto old = unmatched.extract(key);
      counterparts_[index] = old ? std::optional(old.mapped()) : std::nullopt;
    }
    std::vector<ShaderChange> all;
    for (const auto& entry : counterparts_) {
      if (const std::optional<ShaderChange>& change = change_of(entry.first)) all.push_back(*change);
    }
    // A manifest that cannot be read says nothing about its shaders.
    std::set<std::string> unread;
    for (const Finding& finding : after_.outcome().findings) {
      if (finding.shaders.empty() && is_error(finding.rule)) unread.insert(finding.span.file->path());
    }
    for (const auto& [key, index] : unmatched) {
      if (!unread.contains(key.first))
        all.push_back({before_.outcome().shaders[index].entry.name.value, key.first, changes::Status::removed, index});
    }
    return all;
  }

 private:
  bool differs(const std::string& path, size_t before, size_t after) {
    const auto [known, is_new] = differing_.try_emplace(path);
    if (!is_new) return known->second;
    const FilePtr was = before_.project_of(before).read(path, limits::asset_bytes).file;
    const FilePtr is = after_.project_of(after).read(path, limits::asset_bytes).file;
    return known->second = was && is ? was->text() != is->text() : was != is;
  }

  std::vector<std::string> changed_files(size_t before, size_t after) {
    std::vector<std::string> paths;
    for (const FileRef* named : workspace::named_files(after_.outcome().shaders[after].entry))
      paths.push_back(files::display_path(named->path));
    for (const files::Stamps* reads : {&before_.reads_of(before), &after_.reads_of(after)}) {
      for (const auto& read : *reads) paths.push_back(read.first);
    }
    sort_distinct(paths);
    std::erase_if(paths, [&](const std::string& path) { return !differs(path, before, after); });
    return paths;
  }

  bool has_other_preview(size_t before, size_t after) {
    const Shader& shader = after_.outcome().shaders[after];
    const Preview& preview = shader.entry.settings.preview;
    const auto is_changed_file = [&](const FileRef* file) {
      return differs(files::display_path(file->path), before, after);
    };
    const auto reads_changed_pass = [&](const PreviewImage& image) {
      const auto& shaders = after_.outcome().shaders;
      const auto source = std::ranges::find_if(shaders, [&](const Shader& any) {
        return image.shader && any.manifest == shader.manifest && any.entry.name.value == image.shader->value;
      });
      if (source == shaders.end()) return false;
      const std::optional<ShaderChange>& change = change_of(static_cast<size_t>(source - shaders.begin()));
      return change && !change->programs.empty();
    };
    return preview_text(shader) != preview_text(before_.outcome().shaders[before]) ||
           std::ranges::any_of(preview.files(), is_changed_file) ||
           std::ranges::any_of(preview.images, reads_changed_pass);
  }

  /// Empty if the change does not reach the shader.
  const std::optional<ShaderChange>& change_of(size_t index) {
    const auto [known, is_new] = changes_.try_emplace(index);
    if (!is_new) return known->second;
    const auto side = [](Check& check, size_t number) {
      const Shader& shader = check.outcome().shaders[number];
      return changes::Side{shader, [&check, &shader, number](const Program& program) {
                             return check.text_of(shader, program, check.project_of(number));
                           }};
    };
    const Shader& shader = after_.outcome().shaders[index];
    const std::optional<size_t> old = counterparts_.at(index);
    ShaderChange change{.name = shader.entry.name.value, .manifest = shader.manifest, .before = old, .after = index};
    const bool has_entries = old && !shader.entry.skipped && !before_.outcome().shaders[*old].entry.skipped;
    if (!changes::compare_shaders(old ? std::optional(side(before_, *old)) : std::nullopt, side(after_, index),
                                  has_entries && has_other_preview(*old, index), change))
      return known->second;
    if (old) change.files = changed_files(*old, index);
    return known->second = std::move(change);
  }

  Check& before_;
  Check& after_;
  /// These two are by the later check's shaders.
  std::map<size_t, std::optional<size_t>> counterparts_;
  std::map<size_t, std::optional<ShaderChange>> changes_;
  std::map<std::string, bool> differing_;
};

/// The inputs that the revision has.
workspace::Options as_of(workspace::Options options, std::shared_ptr<files::Snapshot> snapshot) {
  options.view = files::View(std::move(snapshot));
  std::erase_if(options.paths, [&](const std::filesystem::path& path) {
    const files::Kind kind = options.view.kind_of(path);
    return kind == files::Kind::absent ||
           (kind == files::Kind::folder && workspace::find_manifests(path, options).manifests.empty());
  });
  return options;
}

}  // namespace

changes::Comparison diff(workspace::Options options, const std::string& revision, const RenderOptions& drawing) {
  const auto snapshot = files::Snapshot::of_revision(options.paths, revision);
  const bool draws = !drawing.folder.empty();
  if (draws) options = for_rendering(std::move(options), drawing);
  options.block_layouts = true;
  options.link_loose_files = true;
  options.folds_floods = false;
  options.may_select_nothing = true;
  workspace::Workspace now(options);
  Check& after = now.check();
  workspace::Workspace then(as_of(options, snapshot));
  Check& before = then.check();
  if (after.outcome().shaders.empty() && before.outcome().shaders.empty()) after.inputs().refuse_empty_selection();

  changes::Comparison comparison{revision, snapshot->commit(), Comparer(before, after).run()};
  comparison.fixed = baseline::remove_known(after.outcome(), baseline::records_of(before.outcome()));
  workspace::keep_only_gone(comparison.fixed, after.outcome());
  comparison.outcome = after.outcome();
  if (draws) draw_changes(before, after, drawing, comparison);
  comparison.outcome.notices = after.outcome().notices;
  return comparison;
}

}  // namespace shadertool::commands
