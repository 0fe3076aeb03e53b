#include "workspace/presets.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/paths.hpp"
#include "files/walk.hpp"
#include "model/limits.hpp"
#include "source/parameters.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;

Presets::Presets(const fs::path& folder, std::string_view extension, files::Project& project, files::Stamps& folders) {
  const files::Tree tree = files::walk(folder / ".", {}, files::is_generated_folder, project.view());
  for (const auto& [path, stamp] : tree.folders) folders[files::display_path(path)] = stamp;
  for (const fs::path& path : tree.files) {
    const FilePtr preset =
        path.native().ends_with(extension) ? project.read(path, limits::program_bytes).file : nullptr;
    if (preset) read(*preset, project);
  }
}

void Presets::read(const SourceFile& preset, files::Project& project) {
  std::vector<std::string> passes;
  std::vector<EngineUniform> shared;
  for (size_t line = 1; line <= preset.lines().line_count(); ++line) {
    const std::string_view text = preset.lines().line_text(line);
    const Placeholder setting = parse_placeholder(replace_all(text.substr(0, text.find('#')), "\"", ""));
    const std::string_view key =
        std::string_view(setting.name).substr(0, setting.name.find_last_not_of("0123456789") + 1);
    if (setting.value.empty()) continue;
    if (key == "shader")
      passes.push_back(
          files::display_path(fs::path(preset.path()).parent_path() / replace_all(setting.value, "\\", "/")));
    if (key == "alias") {
      shared.push_back({setting.value + "Texture", "sampler2D"});
      for (const char* size : {"TextureSize", "InputSize"})
        shared.push_back({setting.value + size, "vec2", {.auto_type = "texture_size", .texture = "diffuse"}});
    }
    for (const std::string_view name : key == "textures" ? split(setting.value, ';') : std::vector<std::string_view>{})
      shared.push_back({std::string(trim(name)), "sampler2D"});
  }
  for (const std::string& pass : passes) {
    const auto [known, is_new] = parameters_.try_emplace(pass);
    if (const FilePtr file = is_new ? project.read(pass, limits::program_bytes).file : nullptr)
      source::add_parameters(file->text(), known->second);
    append(shared, known->second);
  }
  for (const std::string& pass : passes) {
    for (const EngineUniform& uniform : shared) uniforms_[pass].try_emplace(uniform.name, uniform);
  }
}

std::vector<EngineUniform> Presets::uniforms_of(const ShaderEntry& shader) const {
  std::vector<EngineUniform> uniforms;
  const auto found = shader.stages.empty()
                         ? uniforms_.end()
                         : uniforms_.find(files::display_path(shader.stages.back().files.front().path));
  if (found == uniforms_.end()) return uniforms;
  for (const auto& named : found->second) uniforms.push_back(named.second);
  return uniforms;
}

}  // namespace shadertool::workspace
