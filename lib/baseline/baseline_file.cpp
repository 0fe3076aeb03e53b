#include "baseline/baseline_file.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "json/reader.hpp"
#include "json/writer.hpp"

namespace shadertool::baseline {
namespace fs = std::filesystem;
namespace {

constexpr int format_version = 1;

bool is_conflict_marker(std::string_view line) {
  return lists_word("<<<<<<< ||||||| ======= >>>>>>>", line.substr(0, 7));
}

BaselineFile read_entries(const JsonValue& root, const fs::path& folder) {
  if (!root.has(format_key)) throw JsonError("it is no baseline");
  if (root[format_key].integer() > format_version) throw JsonError("a later release of shadertool wrote it");
  BaselineFile baseline;
  for (const JsonValue& entry : root["findings"].elements()) {
    if (!entry.has("file")) continue;
    const std::string& file = *baseline.files.insert(files::display_path(folder / entry["file"].text())).first;
    if (!entry.has("rule")) continue;
    baseline.records.push_back({file, entry["rule"].text(), entry.has("shader") ? entry["shader"].text() : "",
                                entry["message"].text(), entry["code"].text()});
  }
  return baseline;
}

}  // namespace

BaselineFile read_baseline(const SourceFile& file, bool takes_both_sides) {
  const SourceFile decoded(file.path(), is_utf16(file.text()) ? utf16_to_utf8(file.text()) : file.text());
  const auto refuse = [&](std::string_view problem) {
    return std::runtime_error(fmt::format("cannot use '{}' as a baseline: {}", file.path(), problem));
  };
  std::string text;
  for (size_t number = 1; number <= decoded.lines().line_count(); ++number) {
    const std::string_view line = decoded.lines().line_text(number);
    if (is_conflict_marker(line) && !takes_both_sides)
      throw refuse(fmt::format("line {} has a merge conflict, which 'validate --update-baseline' resolves", number));
    text.append(is_conflict_marker(line) ? "" : line).push_back('\n');
  }
  try {
    return read_entries(JsonValue::parse(text), fs::path(file.path()).parent_path());
  } catch (const JsonError& fault) {
    throw refuse(!fault.offset ? fault.what()
                               : fmt::format("line {}: {}", LineIndex(text).line_of(*fault.offset), fault.what()));
  }
}

std::string write_baseline(const BaselineFile& baseline, const fs::path& path) {
  const auto spelt = [&](const std::string& file) { return files::path_from(path.parent_path(), file).string(); };
  std::map<std::string, std::multiset<FindingRecord>> by_file;
  for (const std::string& file : baseline.files) by_file[spelt(file)];
  for (const FindingRecord& record : baseline.records) by_file[spelt(record.file)].insert(record);

  std::string text = fmt::format("{{\"{}\": {}, \"findings\": [\n", format_key, format_version);
  for (const auto& section : by_file) {
    text += JsonWriter::line([&](JsonWriter& json) { json.field("file", section.first); }) + ",\n";
    for (const FindingRecord& record : section.second) {
      const std::string line = JsonWriter::line([&](JsonWriter& json) {
        json.field("file", section.first);
        json.field("rule", record.rule);
        if (!record.shader.empty()) json.field("shader", record.shader);
        json.field("message", record.message);
        json.field("code", record.code);
      });
      text += fmt::format("  {},\n", line);
    }
  }
  return text + "{}]}\n";
}

}  // namespace shadertool::baseline
