#include "source/include_search.hpp"

#include "base/text.hpp"
#include "files/paths.hpp"
#include "model/limits.hpp"

namespace shadertool::source {
namespace fs = std::filesystem;

bool is_engines_own(const lex::IncludeName& name, const Dialect& dialect) {
  return dialect.engine != nullptr && !dialect.engine->include_patterns.empty() && !name.quoted &&
         !contains(name.path, ".");
}

fs::path find_include(const lex::IncludeName& name, const fs::path& includer, const Dialect& dialect,
                      files::Project& project) {
  const auto is_there = [&](const fs::path& path) { return !project.read(path, limits::program_bytes).absent; };
  const fs::path relative = fs::path(name.path).relative_path();
  std::vector<fs::path> candidates;
  if (name.quoted) candidates.push_back(includer.parent_path() / name.path);
  for (const FileRef& folder : dialect.include_dirs) candidates.push_back(folder.path / relative);
  if (!name.quoted) candidates.push_back(includer.parent_path() / name.path);
  if (const auto found = std::ranges::find_if(candidates, is_there); found != candidates.end()) return *found;
  if (!is_engines_own(name, dialect)) return candidates.front();

  std::vector<fs::path> folders;
  for (const FileRef& folder : dialect.include_dirs) folders.push_back(folder.path);
  for (fs::path folder = files::real_path(includer.parent_path()); project.holds(folder) && folder.has_relative_path();
       folder = folder.parent_path())
    folders.push_back(folder);
  for (const fs::path& folder : folders) {
    for (const std::string& pattern : dialect.engine->include_patterns) {
      if (fs::path path = folder / replace_all(pattern, "*", name.path); is_there(path)) return path;
    }
  }
  return candidates.front();
}

}  // namespace shadertool::source
