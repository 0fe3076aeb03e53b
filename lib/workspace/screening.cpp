#include "workspace/screening.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"

namespace shadertool::workspace {
namespace {

/// Tells whether a finding may only be missing because an error stops the check before it.
class Shadow {
 public:
  explicit Shadow(const Outcome& outcome) {
    for (const Finding& finding : outcome.findings) is_total_ |= finding.shaders.empty() && is_error(finding.rule);
    for (const Shader& shader : outcome.shaders) {
      if (!shader.builds()) add(shader);
    }
  }

  [[nodiscard]] bool hides(const FindingRecord& record) const {
    if (is_total_ || unread_.contains(record.shader) || (record.shader.empty() && !unread_.empty())) return true;
    if (lists_word("glsl-compile missing-file schema", record.rule)) return false;
    return record.shader.empty() ? files_.contains(record.file)
                                 : failing_.contains(record.shader) && record.rule != "glsl-link";
  }

 private:
  void add(const Shader& shader) {
    failing_.insert(shader.entry.name.value);
    if (shader.entry.skipped) unread_.insert(shader.entry.name.value);
    for (const FileRef* file : named_files(shader.entry)) files_.insert(files::display_path(file->path));
    for (const Program& program : shader.programs) {
      for (const AssembledUnit& unit : program.units) {
        for (const FilePtr& file : unit.map.files()) files_.insert(file->path());
      }
    }
  }

  bool is_total_ = false;
  /// The names of the shaders that do not build, those among them whose entry is at fault, and their files.
  std::set<std::string> failing_;
  std::set<std::string> unread_;
  std::set<std::string> files_;
};

/// Tells whether a run looked where a recorded finding was.
class Coverage {
 public:
  Coverage(const Outcome& outcome, const Inputs& inputs, const Options& options)
      : outcome_(outcome), options_(options), is_whole_(std::ranges::all_of(inputs.listings(), &Listing::selected)) {
    for (const Shader& shader : outcome.shaders) {
      selected_.insert(shader.entry.name.value);
      is_whole_ &= !shader.is_loose();
    }
  }

  [[nodiscard]] bool takes_in(const FindingRecord& record) const {
    const auto rule = find_rule(record.rule);
    if (!rule) return false;
    if (options_.view.kind_of(record.file) == files::Kind::absent) return true;
    if (*rule == Rule::unlisted_file) return is_whole_ && was_searched(record.file);
    if (*rule == Rule::unbuilt_branch && !options_.lists_branches) return false;
    return outcome_.inputs.contains(record.file) && (is_whole_ || selected_.contains(record.shader));
  }

 private:
  [[nodiscard]] bool was_searched(const std::filesystem::path& file) const {
    return std::ranges::any_of(outcome_.searched_folders, [&](const std::string& folder) {
      return files::real_path(folder) == files::real_path(file.parent_path());
    });
  }

  const Outcome& outcome_;
  const Options& options_;
  bool is_whole_;
  std::set<std::string> selected_;
};

}  // namespace

baseline::Records load_baseline(Resources& resources, files::Stamps& reads) {
  const std::string shown = files::display_path(*resources.options.baseline);
  const files::View& view = resources.store.view();
  const files::StoredFile stored = resources.store.read(shown, view.real_path(shown), limits::manifest_bytes);
  reads[shown] = stored.stamp;
  if (stored.file) return baseline::read_baseline(*stored.file).records;
  if (stored.error != std::errc::no_such_file_or_directory)
    throw Refusal(fmt::format("cannot read the baseline '{}': {}", shown, lowercase(stored.error.message())));
  throw Refusal(fmt::format(
      "cannot find the baseline '{}'{}", shown,
      files::stamp_of(shown) != 0 ? " in git's index; add it" : "; 'validate --update-baseline' writes one"));
}

baseline::Records apply_baseline(Outcome& outcome, const baseline::Records& known, const Inputs& inputs,
                                 const Options& options) {
  const auto failing = [&] {
    std::set<size_t> shaders;
    for (const Finding& finding : outcome.findings) {
      if (is_error(finding.rule)) shaders.insert(finding.shaders.begin(), finding.shaders.end());
    }
    return shaders;
  };
  const size_t count = outcome.findings.size();
  const std::set<size_t> failed = failing();
  baseline::Records unmatched = baseline::remove_known(outcome, known);
  BaselineUse& use = outcome.baseline.emplace(BaselineUse{count - outcome.findings.size()});
  const std::set<size_t> still_failing = failing();
  for (const size_t index : failed) {
    const Shader& shader = outcome.shaders[index];
    if (!shader.builds() && !still_failing.contains(index)) use.unchecked.push_back(shader.entry.name.value);
  }
  const Coverage coverage(outcome, inputs, options);
  const Shadow shadow(outcome);
  baseline::Records unseen;
  for (FindingRecord& record : unmatched)
    (coverage.takes_in(record) && !shadow.hides(record) ? use.stale : unseen).push_back(std::move(record));
  return unseen;
}

void keep_only_gone(baseline::Records& records, const Outcome& outcome) {
  std::erase_if(records, [shadow = Shadow(outcome)](const FindingRecord& record) { return shadow.hides(record); });
}

void deny(Findings& findings, const std::vector<Rule>& rules) {
  for (Finding& finding : findings) finding.is_denied = has(rules, finding.rule);
}

}  // namespace shadertool::workspace
