#include "commands/update_baseline.hpp"

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "commands/overwrite_guard.hpp"
#include "files/paths.hpp"
#include "workspace/screening.hpp"

namespace shadertool::commands {

void update_baseline(workspace::Check& check, const std::filesystem::path& path) {
  Outcome& outcome = check.outcome();
  OverwriteGuard(outcome).check(path, "the baseline");
  const files::Contents before = files::read_regular_file(files::real_path(path), limits::manifest_bytes);
  if (before.error && before.error != std::errc::no_such_file_or_directory)
    throw workspace::Refusal(
        fmt::format("cannot use '{}' as a baseline: it is no file that can be read", path.string()));
  baseline::BaselineFile file;
  if (!trim(before.bytes).empty()) file = baseline::read_baseline({path, before.bytes}, true);

  const baseline::Records found = baseline::records_of(outcome);
  const Findings findings = outcome.findings;
  baseline::Records records = workspace::apply_baseline(outcome, file.records, check.inputs(), check.options());
  const size_t removed = outcome.baseline->stale.size();
  append(records, found);
  const size_t added = records.size() + removed - file.records.size();
  outcome.findings = findings;
  workspace::apply_baseline(outcome, found, check.inputs(), check.options());

  file.records = std::move(records);
  std::erase_if(file.files,
                [&](const std::string& named) { return file.records.empty() || files::stamp_of(named) == 0; });
  if (const std::string text = baseline::write_baseline(file, path); text != before.bytes)
    files::write_file(path, text);
  outcome.notices.push_back(fmt::format("'{}' is up to date; entries: {} new, {} removed, {} in all", path.string(),
                                        added, removed, file.records.size()));
}

}  // namespace shadertool::commands
