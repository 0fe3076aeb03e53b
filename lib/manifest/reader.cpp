#include "manifest/reader.hpp"

#include <unordered_map>

#include "base/format.hpp"
#include "base/ranges.hpp"
#include "base/text.hpp"
#include "manifest/document.hpp"
#include "manifest/embedded.hpp"
#include "manifest/passes.hpp"
#include "manifest/preview_reader.hpp"
#include "manifest/settings_reader.hpp"
#include "manifest/uniform_reader.hpp"

namespace shadertool::manifest {
namespace {

StageEntry read_stage(const Document& document, pugi::xml_node element, Stage stage) {
  StageEntry entry{stage};
  for (const pugi::xml_node child : element.children()) {
    const std::string_view name = child.name();
    if (name == "file_name") entry.files.push_back(read_file_ref(document, child));
    if (name == "prelude") entry.preludes.push_back(read_file_ref(document, child));
    if (name == "epilogue") entry.epilogues.push_back(read_file_ref(document, child));
    if (name == "defines") add_defines(entry.defines, read_defines(document, child));
  }
  return entry;
}

ShaderEntry read_shader(const Document& document, pugi::xml_node element) {
  const pugi::xml_node name = element.child("name");
  ShaderEntry shader{name.empty() ? Located<std::string>{"", document.tag(element)} : document.value(name)};
  if (const auto faults = document.faults().find(element); faults != document.faults().end()) {
    shader.findings = faults->second;
    shader.skipped = true;
    return shader;
  }
  for (const StageInfo& stage : all_stages) {
    if (const pugi::xml_node child = element.child(stage.element.data())) {
      shader.stages.push_back(read_stage(document, child, stage.stage));
    }
  }
  shader.uniforms = read_uniforms(document, element.child("shader_uniforms"), shader.findings);
  shader.settings = read_settings(document, element);
  append(shader.findings, check_preview(document, element.child("preview")));
  return shader;
}

/// True of a misspelt `<shader>`, and of an unknown element around some.
bool holds_a_stage(pugi::xml_node element) {
  const auto is_stage = [](pugi::xml_node node) {
    return std::ranges::count(all_stages, std::string_view(node.name()), &StageInfo::element) > 0;
  };
  return is_stage(element) || !element.find_node(is_stage).empty();
}

void check_unique_names(std::vector<ShaderEntry>& shaders) {
  std::unordered_map<std::string_view, const ShaderEntry*> first_of;
  for (ShaderEntry& shader : shaders) {
    const auto [first, is_new] = first_of.try_emplace(shader.name.value, &shader);
    if (is_new || shader.name.value.empty()) continue;
    shader.findings.push_back({Rule::duplicate_shader,
                               fmt::format("there is already a shader named '{}'", shader.name.value),
                               shader.name.span,
                               {{"first used here", first->second->name.span}}});
  }
}

}  // namespace

Manifest read_manifest(const FilePtr& raw, bool is_known_sound) {
  Manifest manifest;
  const auto document =
      is_known_sound ? Document::load_sound(raw) : Document::load(raw, manifest_xsd(), manifest.findings);
  if (!document) {
    manifest.hiding_shaders = manifest.findings;
    return manifest;
  }
  for (const auto& [entry, faults] : document->faults()) {
    if (std::string_view(entry.name()) == "shader") continue;
    append(manifest.findings, faults);
    if (entry != document->root() && holds_a_stage(entry)) manifest.hiding_shaders.push_back(faults.front());
  }
  const pugi::xml_node defaults = document->root().child("defaults");
  manifest.defaults = read_settings(*document, defaults);
  if (!document->faults().contains(defaults))
    append(manifest.findings, check_preview(*document, defaults.child("preview")));
  for (const pugi::xml_node element : document->root().children("shader")) {
    manifest.shaders.push_back(read_shader(*document, element));
  }
  check_unique_names(manifest.shaders);
  resolve_passes(manifest);
  return manifest;
}

}  // namespace shadertool::manifest
