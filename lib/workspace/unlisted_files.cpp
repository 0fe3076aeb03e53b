#include "workspace/unlisted_files.hpp"

#include <set>

#include "base/ranges.hpp"
#include "base/text.hpp"
#include "files/git.hpp"
#include "files/work_tree.hpp"
#include "heuristics/file_kinds.hpp"
#include "heuristics/foreign.hpp"
#include "model/limits.hpp"
#include "workspace/findings.hpp"

namespace shadertool::workspace {
namespace fs = std::filesystem;
namespace {

/// Adds the names of the files that a text includes in any branch.
void add_included_names(std::string_view text, std::set<std::string>& names) {
  for (const std::string_view line : contains(text, "#") ? split(text, '\n') : std::vector<std::string_view>{}) {
    const size_t close =
        trim(line).starts_with('#') ? line.find_first_of("\">", line.find_first_of("\"<") + 1) : std::string_view::npos;
    if (close != std::string_view::npos && close > 0)
      names.emplace(line.substr(0, close).substr(line.find_last_of("\"</\\", close - 1) + 1));
  }
}

bool is_glsl(const SourceFile& file) {
  const std::string& text = file.text();
  return (heuristics::is_plainly_glsl(file.path()) || contains(text, "void main")) &&
         !heuristics::recognize_foreign_text(text, 0, {});
}

class GitIgnores {
 public:
  bool covers(const fs::path& real) {
    const auto work_tree = files::git_work_tree(real.parent_path());
    if (!work_tree) return false;
    const auto [known, is_new] = by_work_tree_.try_emplace(*work_tree);
    if (is_new) known->second = files::Git(*work_tree).ignored();
    return files::lies_in(known->second, real);
  }

 private:
  std::map<fs::path, std::set<fs::path>> by_work_tree_;
};

}  // namespace

bool UnlistedFiles::ignores(const std::string& path) const {
  return std::ranges::any_of(ignored_, [&](const files::Glob& glob) { return glob.covers(path); });
}

Findings UnlistedFiles::check(const Outcome& outcome) const {
  std::vector<FilePtr> unread;
  for (const auto& [path, project] : candidates_) {
    if (outcome.inputs.contains(path) || ignores(path)) continue;
    if (const FilePtr file = project->read(path, limits::program_bytes).file; file && is_glsl(*file))
      unread.push_back(file);
  }
  if (unread.empty()) return {};

  // A file also counts if it is read by another path, or included in a branch that no variant takes.
  std::set<fs::path> reached;
  std::set<std::string> included;
  for (const std::string& path : outcome.named_files) reached.insert(files::real_path(path));
  for (const auto& input : outcome.inputs) reached.insert(files::real_path(input.first));
  for (const auto& [path, project] : candidates_) {
    const FilePtr file = outcome.inputs.contains(path) ? project->read(path, limits::program_bytes).file : nullptr;
    if (file) add_included_names(file->text(), included);
  }
  const auto is_reached = [&](const FilePtr& file) {
    if (!reached.contains(files::real_path(file->path())) && !included.contains(fs::path(file->path()).filename()))
      return false;
    add_included_names(file->text(), included);
    return true;
  };
  while (std::erase_if(unread, is_reached) > 0) {
  }
  for (const auto& candidate : candidates_) candidate.second->take_reads();

  Findings findings;
  GitIgnores git;
  for (const FilePtr& file : unread) {
    Finding finding{Rule::unlisted_file,
                    "no manifest reads this file; use it in a shader, as 'shadertool init --update' does for a "
                    "program, or name it in <ignore>",
                    {file}};
    if (!is_allowed_in_place(finding) && !git.covers(files::real_path(file->path())))
      findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace shadertool::workspace
