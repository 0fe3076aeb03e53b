#include "workspace/sought_files.hpp"

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/glob.hpp"
#include "files/paths.hpp"
#include "heuristics/file_kinds.hpp"
#include "lex/tokens.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;

std::vector<const FileRef*> named_files(const ShaderEntry& entry) {
  std::vector<const FileRef*> named;
  for (const StageEntry& stage : entry.stages) {
    for (const auto* files : {&stage.preludes, &stage.files, &stage.epilogues}) {
      for (const FileRef& file : *files) named.push_back(&file);
    }
  }
  const Settings& settings = entry.settings;
  append(named, settings.preview.files());
  if (settings.engine && extension_of(settings.engine->path.native()) == ".xml") named.push_back(&*settings.engine);
  return named;
}

bool has_as_source(const Shader& shader, const fs::path& file) {
  return !heuristics::is_shader_or_asset(file.native()) &&
         std::ranges::any_of(shader.entry.settings.application.sources, [&](const FileRef& source) {
           return files::Glob(files::normal_path(fs::absolute(source.path)))
               .covers(files::normal_path(fs::absolute(file)));
         });
}

bool may_be_included(std::string_view glsl) { return !has(lex::tokenize(glsl), "main"); }

bool SoughtFiles::is_for(const Shader& shader, const Survey& survey) {
  std::vector<std::string> paths;
  for (const FileRef* file : named_files(shader.entry)) paths.push_back(file->path);
  for (const auto& read : survey.reads) paths.push_back(read.first);
  std::set<fs::path> reached;
  for (const std::string& path : paths) {
    const auto [known, is_new] = real_paths_.try_emplace(path);
    if (is_new) known->second = view_.real_path(path);
    reached.insert(known->second);
  }
  bool has_one = false;
  for (File& file : files_) {
    const bool is_read = reached.contains(file.real_path);
    const bool is_source = has_as_source(shader, file.path);
    file.is_settled |= is_read;
    file.is_source |= is_source;
    has_one |= is_read || is_source;
  }
  return has_one;
}

std::vector<fs::path> SoughtFiles::give_up(std::string_view manifest) {
  std::vector<fs::path> paths;
  for (File& file : files_) {
    if (file.is_source || file.is_settled) continue;
    file.is_settled = contains(manifest, file.path.filename().native()) ||
                      may_be_included(view_.read(file.real_path, limits::program_bytes).bytes);
    if (file.is_settled) paths.push_back(file.path);
  }
  return paths;
}

bool SoughtFiles::is_settled(const fs::path& file) const {
  return std::ranges::any_of(files_, [&](const File& any) { return any.is_settled && any.path == file; });
}

}  // namespace shadertool::workspace
