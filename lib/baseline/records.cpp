#include "baseline/records.hpp"

#include <unordered_map>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"

namespace shadertool::baseline {
namespace {

bool is_in_xml(const Finding& finding) { return extension_of(finding.span.file->path()) == ".xml"; }

/// Its line of code. XML is often laid out anew, and a minified file is all one line, so there only its own words.
std::string code_of(const Finding& finding) {
  constexpr size_t longest_line = 240;
  const LineIndex& lines = finding.span.file->lines();
  std::string_view line = lines.line_text(lines.line_of(finding.span.offset));
  if (line.size() > longest_line || is_in_xml(finding)) line = finding.span.text().substr(0, longest_line);
  // A finding without a length is about the whole file.
  if (finding.span.length == 0 && finding.span.offset == 0) return "";
  return valid_utf8(fmt::to_string(fmt::join(split_words(line.substr(0, line.find("//"))), " ")));
}

/// A shader that newly includes an old warning has no new fault, but one that newly fails, or lacks an entry, has.
bool is_for_each_shader(const Finding& finding) {
  // These name all shaders that share the file.
  if (finding.rule == Rule::app_misspelt_name || finding.rule == Rule::app_uniform_type) return false;
  return is_error(finding.rule) || is_in_xml(finding) || finding.rule == Rule::unset_sampler ||
         finding.rule == Rule::app_unset_uniform;
}

/// One for the finding, or one for each of its shaders, in their order. None if it cannot be recorded.
Records records_of(const Outcome& outcome, const Finding& finding) {
  const FindingRecord record{finding.span.file->path(), std::string(info(finding.rule).name), "",
                             valid_utf8(finding.message), code_of(finding)};
  if (finding.shaders.empty() && is_error(finding.rule)) return {};
  if (finding.shaders.empty() || !is_for_each_shader(finding)) return {record};
  Records records;
  for (const size_t index : finding.shaders) {
    const Shader& shader = outcome.shaders[index];
    records.emplace_back(record).shader = shader.is_loose() ? "" : shader.entry.name.value;
  }
  return records;
}

/// The words of a message differ between drivers and releases, and its advice and paths between runs. The names that
/// its first clause quotes do not, and they tell the faults of one line apart. So does the amount that passes a limit.
std::string subjects_of(const FindingRecord& record) {
  const std::string_view clause = std::string_view(record.message).substr(0, record.message.find("; "));
  std::string subjects;
  const std::vector<std::string_view> parts = split(clause, '\'');
  for (size_t i = 1; i + 1 < parts.size(); i += 2)
    subjects.append(parts[i].substr(parts[i].rfind('/') + 1)).push_back(' ');
  if (record.rule == info(Rule::resource_limit).name)
    std::ranges::copy_if(clause, std::back_inserter(subjects), is_digit);
  return subjects;
}

std::string identity_of(const FindingRecord& record) {
  return fmt::format("{}\n{}\n{}\n{}\n{}", valid_utf8(record.file), record.rule, record.shader,
                     replace_all(record.code, " ", ""), subjects_of(record));
}

}  // namespace

Records records_of(const Outcome& outcome) {
  Records all;
  for (const Finding& finding : outcome.findings) append(all, records_of(outcome, finding));
  return all;
}

Records remove_known(Outcome& outcome, const Records& known) {
  std::unordered_map<std::string, Records> unused;
  for (const FindingRecord& record : known) unused[identity_of(record)].push_back(record);
  Findings left;
  for (Finding& finding : outcome.findings) {
    const Records records = records_of(outcome, finding);
    std::vector<std::string> new_in;
    bool has_twin = false;
    for (const FindingRecord& record : records) {
      const auto match = unused.find(identity_of(record));
      has_twin |= match != unused.end() && match->second.empty();
      if (match != unused.end() && !match->second.empty()) {
        match->second.pop_back();
      } else {
        new_in.push_back(fmt::format("'{}'", record.shader));
      }
    }
    if (new_in.empty() && !records.empty()) continue;
    if (new_in.size() < records.size()) finding.notes.push_back({"it is new only for " + some_of(new_in)});
    if (has_twin) finding.notes.push_back({"a line just like this had it before, so the new one may be further up"});
    left.push_back(std::move(finding));
  }
  outcome.findings = std::move(left);
  Records gone;
  for (auto& entry : unused) append(gone, std::move(entry.second));
  std::sort(gone.begin(), gone.end());
  return gone;
}

}  // namespace shadertool::baseline
