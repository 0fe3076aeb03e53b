#include "workspace/loose_file.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "heuristics/stage_names.hpp"
#include "host/strings.hpp"
#include "workspace/options.hpp"

namespace shadertool::workspace {
namespace {

std::vector<host::String> shader_strings(const FilePtr& file, const Engine* engine) {
  std::vector<host::String> strings = host::find_strings(file);
  std::erase_if(strings, [&](const host::String& string) {
    return !string.has_main() && (engine == nullptr || !string.has_function());
  });
  return strings;
}

}  // namespace

std::vector<ShaderEntry> loose_entries(const FilePtr& file, std::optional<Stage> stage, const Engine* engine,
                                       bool is_source) {
  std::vector<ShaderEntry> entries;
  bool holds_shader = true;
  const auto add = [&](std::optional<Stage> known, const std::string& variable) {
    if (!known && !holds_shader)
      throw Refusal(fmt::format(
          "'{}' holds no shader; to check the names that it uses, make it a <source> in a manifest", file->path()));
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
  const std::vector<host::String> strings = is_host ? shader_strings(file, engine) : std::vector<host::String>{};
  if (is_source && strings.empty()) return {};
  holds_shader = !strings.empty() || host::syntax_of(file->path()) == nullptr;
  if (strings.size() > 1) {
    for (const host::String& string : strings) add(stage_of(string.variable, string.text.text()), string.name);
  } else if (!stage && engine != nullptr && engine->combined_stages) {
    add(Stage::vertex, "");
    add(Stage::fragment, "");
  } else {
    const bool by_variable =
        is_host && (extension_of(file->path()) == ".cs" || !heuristics::stage_from_name(file->path()));
    const host::String whole;
    const host::String& only = strings.empty() ? whole : strings.front();
    add(stage_of(by_variable ? only.variable : file->path(), is_host ? only.text.text() : file->text()), "");
  }
  return entries;
}

}  // namespace shadertool::workspace
