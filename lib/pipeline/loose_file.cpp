#include "pipeline/loose_file.hpp"

#include <fmt/core.h>

#include "pipeline/options.hpp"
#include "source/host_strings.hpp"
#include "source/stage_names.hpp"

namespace shadertool::pipeline {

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
    const auto named = source::stage_from_name(name);
    return stage ? stage : named ? named->stage : source::stage_from_content(text);
  };

  std::vector<source::HostString> strings =
      source::is_host_code(*file) ? source::host_strings(file) : std::vector<source::HostString>{};
  std::erase_if(strings, [](const source::HostString& string) { return !string.has_main(); });
  if (strings.size() > 1) {
    for (const source::HostString& string : strings) add(stage_of(string.variable, string.text.text()), string.name);
  } else if (!stage && engine != nullptr && engine->combined_stages) {
    add(Stage::vertex, "");
    add(Stage::fragment, "");
  } else {
    add(stage_of(file->path(), strings.empty() ? file->text() : strings.front().text.text()), "");
  }
  return entries;
}

}  // namespace shadertool::pipeline
