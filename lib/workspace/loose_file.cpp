#include "workspace/loose_file.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "heuristics/stage_names.hpp"
#include "host/strings.hpp"
#include "workspace/options.hpp"

namespace shadertool::workspace {

std::vector<ShaderEntry> loose_entries(const FilePtr& file, std::optional<Stage> stage, const Engine* engine) {
  std::vector<ShaderEntry> entries;
  const auto add = [&](std::optional<Stage> known, const std::string& variable) {
    if (!known) throw Refusal(fmt::format("cannot tell which stage '{}' is for; name it with --stage", file->path()));
    const std::string name = variable.empty() ? file->path() : fmt::format("{}:{}", file->path(), variable);
    ShaderEntry& entry = entries.emplace_back();
    entry.name = {name, {file}};
    entry.stages.push_back({*known});
    entry.stages.back().files.push_back({file->path(), entry.name.span, variable});
  };
  const auto stage_of = [&](const std::string& name, std::string_view text) {
    const auto named = heuristics::stage_from_name(name);
    return stage ? stage : named ? named->stage : heuristics::stage_from_content(text);
  };

  const bool is_host = host::is_host_code(*file);
  std::vector<host::String> strings = is_host ? host::find_strings(file) : std::vector<host::String>{};
  std::erase_if(strings, [](const host::String& string) { return !string.has_main(); });
  if (is_host && strings.empty() && !stage &&
      !heuristics::stage_from_name(std::filesystem::path(file->path()).stem()) &&
      host::syntax_of(file->path()) != nullptr)
    throw Refusal(fmt::format("'{}' holds no shader; to check the names that it uses, make it a <source> in a manifest",
                              file->path()));
  if (strings.size() > 1) {
    for (const host::String& string : strings) add(stage_of(string.variable, string.text.text()), string.name);
  } else if (!stage && engine != nullptr && engine->combined_stages) {
    add(Stage::vertex, "");
    add(Stage::fragment, "");
  } else {
    const bool by_variable =
        !strings.empty() && (extension_of(file->path()) == ".cs" || !heuristics::stage_from_name(file->path()));
    add(stage_of(by_variable ? strings.front().variable : file->path(),
                 strings.empty() ? file->text() : strings.front().text.text()),
        "");
  }
  return entries;
}

}  // namespace shadertool::workspace
